#include "engine/carver.hpp"

#include "core/job.hpp"
#include "engine/reach.hpp"

#include <bit>

namespace dexcut {
namespace {

template <class T> const T* send(Backend& backend, Buffer<T>& buffer, const std::vector<T>& items) {
    buffer.make_room(backend, std::bit_ceil(items.size()));
    buffer.upload(items);
    return buffer.data();
}

} // namespace

void Carver::add(const std::shared_ptr<const Pieces>& cutter, Double3 from, Double3 to, std::uint32_t move,
                 Work& work) {
    const Lattice& lattice = stock_.lattice();
    from = (from - lattice.origin) * steps_per_millimetre_;
    to = (to - lattice.origin) * steps_per_millimetre_;
    // Nearly all moves of a long program are short, and within the lattice.
    const Double3 room = lowest(lowest(from, to), lattice.rays.as<double>() * steps_per_cell - highest(from, to));
    if (smallest(room) > 0 && largest(absolute(to - from)) < max_stroke_steps && !batch_.full()) {
        batch_.add(cutter, nearest_step(from), nearest_step(to), move);
    } else {
        add_clipped(cutter, from, to, move, work);
    }
}

void Carver::add_clipped(const std::shared_ptr<const Pieces>& cutter, Double3 from, Double3 to, std::uint32_t move,
                         Work& work) {
    const auto radius = static_cast<double>(cutter->radius);
    const auto floor = static_cast<double>(-cutter->shaped_height);
    Box reach{{-radius, -radius, floor},
              stock_.lattice().rays.as<double>() * steps_per_cell + Double3{radius, radius, 8}};
    const auto add_part = [&] {
        const auto [first, last] = part_within(from, to, reach);
        const auto at = [&](double t) {
            const Double3 point = t == 1 ? to : from + (to - from) * t;
            return Double3{point.x, point.y, std::max(point.z, floor)};
        };
        if (first <= last) {
            add_strokes(cutter, at(first), at(last), move, work);
        }
    };
    // Where only the shank or the holder may reach the stock, there are strokes of their own. So the flutes' are the
    // same whether or not they are checked.
    const auto beyond = static_cast<double>(cutter->whole_radius - cutter->radius);
    const bool has_body = cutter->whole_height > cutter->height;
    const auto [first_near, last_near] = part_within(
        from, to, {{reach.low.x - beyond, reach.low.y - beyond, -Box::far}, reach.high + Double3{beyond, beyond, 0}});
    const auto [enters, leaves] = part_within(from, to, reach);
    const auto add_body = [&](double first, double last) {
        const auto at = [&](double t) {
            return highest(from + (to - from) * t, {-Box::far, -Box::far, -1.0 * cutter->whole_shaped_height});
        };
        if (has_body && first < last) {
            add_strokes(cutter, at(first), at(last), move, work);
        }
    };
    add_body(first_near, enters <= leaves ? enters : last_near);
    add_part();
    add_body(enters <= leaves ? leaves : last_near, last_near);
    // Further down only an endless band is in the stock, and cuts the same at any depth.
    if (cutter->height > cutter->shaped_height) {
        reach.low.z = -Box::far;
        reach.high.z = floor;
        add_part();
    }
}

void Carver::add_strokes(const std::shared_ptr<const Pieces>& cutter, Double3 from, Double3 to, std::uint32_t move,
                         Work& work) {
    const int count = static_cast<int>(largest(absolute(to - from)) / max_stroke_steps) + 1;
    Int3 start = nearest_step(from);
    for (int i = 1; i <= count; ++i) {
        const Int3 end = nearest_step(i == count ? to : from + (to - from) * (static_cast<double>(i) / count));
        if (batch_.full()) {
            flush(work);
        }
        batch_.add(cutter, start, end, move);
        start = end;
    }
}

StrokeTree Carver::upload() {
    StrokeTree tree{send(backend_, runs_, batch_.runs()), send(backend_, pieces_, batch_.pieces()), {}, {}, {}};
    for (int level = 0; level < tree_levels; ++level) {
        tree.bounds[level] = send(backend_, bounds_[level], batch_.bounds(level));
        tree.bound_counts[level] = static_cast<std::uint32_t>(batch_.bounds(level).size());
        if (!batch_.wide_bounds(level).empty()) {
            tree.wide_bounds[level] = send(backend_, wide_bounds_[level], batch_.wide_bounds(level));
        }
    }
    return tree;
}

/// Returns the number of tiles that it queued.
std::size_t Carver::bin(const StrokeTree& tree, const Region& bounds) {
    const Int3 bricks = stock_.lattice().grid.bricks;
    const Int3 low = lowest(highest(bounds.low, {}) / brick_steps, bricks);
    const Int3 size = lowest(highest(bounds.high, {}) / brick_steps + Int3{1, 1, 1}, bricks) - low;
    const Int3 stacks{size.x, size.y, divide_up(size.z, team_lanes)};
    // Room for a few layers of bricks under the batch seldom has to grow.
    std::size_t room = std::min(std::size_t{12} * static_cast<std::size_t>(size.x * size.y), std::size_t{1} << 22U);
    while (true) {
        tiles_.make_room(backend_, std::bit_ceil(room));
        backend_.launch({BinJob{tree,
                                stock_.view(),
                                {tiles_.data(), tiles_.size()},
                                backend_.counters(),
                                low,
                                stacks,
                                tallier_ != nullptr}});
        const Counters counters = backend_.finish();
        stock_.settle(counters);
        room = counters.queued_tiles;
        if (room <= tiles_.size()) {
            return room;
        }
    }
}

void Carver::cut(Work& work) {
    const Region bounds = batch_.close();
    const StrokeTree tree = upload();
    const std::size_t queued = bin(tree, bounds);
    ++work.passes;
    work.rays_touched += queued * tile_rays;
    bool checks = tallier_ != nullptr;
    for (std::size_t left = queued; left > 0; checks = false) {
        // Most tiles need a page or two; one that is refused its first has walked its strokes in vain.
        stock_.reserve(left, left + left / 2);
        if (checks) {
            backend_.launch(
                {CheckJob{tree, stock_.view(), tiles_.data(), queued, backend_.counters(), tallier_->start(batch_)}});
        } else {
            backend_.launch({CarveJob{tree, stock_.view(), tiles_.data(), queued, backend_.counters(), {}}});
        }
        const Counters counters = backend_.finish();
        stock_.settle(counters);
        if (checks) {
            tallier_->enter(batch_, counters.listed != 0);
        }
        work.tiles_changed += counters.tiles_changed;
        left = counters.queued_tiles;
        work.redone_passes += left > 0 ? 1 : 0;
    }
}

void Carver::flush(Work& work) {
    try {
        if (!batch_.empty()) {
            cut(work);
        }
    } catch (...) {
        batch_.clear();
        throw;
    }
    batch_.clear();
}

} // namespace dexcut
