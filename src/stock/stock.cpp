#include "stock/stock.hpp"

#include "stock/measure_kernel.hpp"
#include "stock/read_kernel.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace dexcut {

std::vector<End> without_slivers(std::span<const End> ends) {
    std::vector<End> kept;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
        if (ends[i + 1].depth - ends[i].depth > sliver_steps) {
            kept.insert(kept.end(), {ends[i], ends[i + 1]});
        }
    }
    return kept;
}

Stock::Stock(Stream& stream, const Lattice& lattice, std::size_t pages)
    : stream_(stream), lattice_(lattice), table_(stream, lattice.grid.tile_count()),
      changed_(stream, divide_up<std::size_t>(lattice.grid.brick_count(), 32)),
      tiles_(stream, &traffic_.on_device()->tiles), pages_(stream, &traffic_.on_device()->pages) {
    const bool aligned = lattice.axes == Mat3{};
    low_ = aligned ? nearest_step(lattice.to_steps(lattice.bounds.low)) : Int3{};
    high_ = aligned ? nearest_step(lattice.to_steps(lattice.bounds.high)) : lattice.rays * steps_per_cell;
    // Reserve three tiles for each page, because at a flat face the two fields parallel to it have a tile but no page.
    reserve(3 * pages + 1, pages + 1);
    clear();
}

void Stock::reserve(std::size_t tiles, std::size_t pages) {
    tiles_.reserve(tiles);
    // The tallies grow first, so that there is one for every page even if the pool then fails to grow.
    if (const std::size_t capacity = pages_.capacity_for(pages); capacity > tallies_.size()) {
        Buffer<PageTally> larger(stream_, capacity + capacity / 2);
        larger.zero();
        larger.upload(tallies_.download(tallies_.size()));
        tallies_ = std::move(larger);
    }
    pages_.reserve(pages);
}

void Stock::clear() {
    static_assert(empty_tile == 0);
    table_.zero();
    changed_.zero();
    for (const std::weak_ptr<ChangeFeed>& weak : feeds_) {
        if (const std::shared_ptr<ChangeFeed> feed = weak.lock()) {
            feed->everything = true;
        }
    }
    tiles_.clear();
    pages_.clear();
    tallies_.zero();
    totals_ = {};
    totals_hold_ = true;
    was_measured_ = false;
}

bool Stock::settle(const PoolTraffic& traffic) {
    const bool had_tiles = tiles_.settle(traffic.tiles);
    const bool had_pages = pages_.settle(traffic.pages);
    for (std::size_t axis = 0; axis < totals_.size(); ++axis) {
        totals_[axis] += traffic.sums[axis];
    }
    reserve(had_tiles ? 0 : traffic.tiles.taken, had_pages ? 0 : traffic.pages.taken);
    return had_tiles && had_pages;
}

void Stock::update_totals() {
    stream_.launch(MeasureKernel{view(), pages_.capacity(), &traffic_.on_device()->sums});
    totals_hold_ = true;
}

/// A stock that was measured after its last change, as the viewer's is, will most likely be measured after this one.
/// Doing so before the wait saves a GPU a second wait.
void Stock::measure_ahead() {
    totals_hold_ = false;
    if (std::exchange(was_measured_, false) && stream_.kind() == BackendKind::cuda) {
        update_totals();
    }
}

Measurement Stock::measure() {
    if (!totals_hold_) {
        update_totals();
        settle(traffic_.take());
    }
    was_measured_ = true;
    EndSums all{};
    EndSums busiest{};
    for (const EndSums& field : totals_) {
        all += field;
        busiest = field.ends > busiest.ends ? field : busiest;
    }
    // A foil, whose mean thickness is under half a cell, is measured only by the field that crosses it, which is the
    // one with the most ends. The few rays that run inside the foil would overstate the volume at its edges by more
    // than that one field understates it.
    const bool foil = busiest.length < busiest.ends / 2 * half_cell;
    const double cells =
        foil || lattice_.grid.fields() == 1
            ? static_cast<double>(busiest.length) / steps_per_cell
            : static_cast<double>(all.nodes) / 3 +
                  static_cast<double>(static_cast<std::int64_t>(all.correction)) / (share_scale * steps_per_cell);
    return {std::max(cells, 0.0) * lattice_.pitch * lattice_.pitch * lattice_.pitch, all.hash, all.ends};
}

void Stock::collect_changes() {
    change_list_.ensure_capacity(stream_, changed_.size());
    stream_.launch(ChangesKernel{changed_.data(), changed_.size(), change_list_.data(), changed_words_.on_device()});
    const std::vector<ChangedBricks> changes = change_list_.download(changed_words_.take());
    const auto add_to = [&](BrickSet& set) {
        for (const ChangedBricks& changed : changes) {
            set.add(changed);
        }
    };
    add_to(touched_);
    for (const std::weak_ptr<ChangeFeed>& weak : feeds_) {
        if (const std::shared_ptr<ChangeFeed> feed = weak.lock()) {
            add_to(feed->bricks);
        }
    }
}

std::shared_ptr<Stock::ChangeFeed> Stock::follow_changes() {
    std::erase_if(feeds_, [](const std::weak_ptr<ChangeFeed>& feed) { return feed.expired(); });
    auto feed = std::make_shared<ChangeFeed>();
    feeds_.push_back(feed);
    return feed;
}

BrickSet& Stock::touched() {
    collect_changes();
    return touched_;
}

std::optional<std::vector<BrickRun>> Stock::take_changes(ChangeFeed& feed, std::size_t most) {
    collect_changes();
    const std::vector<ChangedBricks> words = feed.bricks.list();
    feed.bricks.clear();
    if (std::exchange(feed.everything, false) || words.size() > most) {
        return std::nullopt;
    }
    const Long3 size = lattice_.grid.bricks.as<std::int64_t>();
    std::vector<BrickRun> runs;
    for (const ChangedBricks& changed : words) {
        for (std::uint32_t bits = changed.bits; bits != 0;) {
            const int bit = lowest_bit(bits);
            const std::int64_t number = std::int64_t{changed.word} * 32 + bit;
            const Long3 first{number / size.z % size.x, number / size.z / size.x, number % size.z};
            const int count = static_cast<int>(std::min<std::int64_t>(std::countr_one(bits >> bit), size.z - first.z));
            runs.push_back({first.as<int>(), first.as<int>() + Int3{0, 0, count - 1}});
            bits &= ~bits_below(bit + count);
        }
    }
    return runs.size() > most ? std::nullopt : std::optional(std::move(runs));
}

std::vector<std::vector<End>> Stock::read(Stream& stream, std::span<const RayId> rays) const {
    for (const RayId& ray : rays) {
        if (ray.axis < lattice_.grid.first_axis || ray.axis > 2 || ray.u < 0 || ray.v < 0 ||
            ray.u >= lattice_.rays[u_axis(ray.axis)] || ray.v >= lattice_.rays[v_axis(ray.axis)]) {
            throw std::out_of_range("the stock has no such ray");
        }
    }
    const Buffer<RayId> ids(stream, rays);
    Buffer<std::size_t> places(stream, rays.size());
    stream.launch(ReadKernel{view(), ids.data(), ids.size(), places.data(), nullptr});
    std::vector<std::size_t> starts = places.download(places.size());
    starts.push_back(0);
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    places.upload(std::span(starts).first(rays.size()));

    const Buffer<End> ends(stream, starts.back() + 1);
    stream.launch(ReadKernel{view(), ids.data(), ids.size(), places.data(), ends.data()});
    const std::vector<End> all = ends.download(starts.back());
    std::vector<std::vector<End>> result(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
        result[i].assign(all.data() + starts[i], all.data() + starts[i + 1]);
    }
    return result;
}

} // namespace dexcut
