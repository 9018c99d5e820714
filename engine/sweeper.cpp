#include "engine/sweeper.hpp"

#include "core/error.hpp"
#include "core/job.hpp"
#include "engine/windows.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace dexcut {
namespace {

constexpr std::size_t first_queue_size = 1 << 14;

template <class T> Queue<T> queue_of(const Buffer<T>& buffer) { return {buffer.data(), buffer.size()}; }

void check_count(Counter wanted) {
    if (wanted > std::numeric_limits<std::uint32_t>::max() / 2) {
        throw ResourceError("the mesh crosses the rays more often than can be stored; use a coarser grid");
    }
}

/// Returns true if `wanted` items fitted; otherwise grows the queue.
template <class T> bool fitted(Backend& backend, Buffer<T>& queue, Counter wanted) {
    if (wanted <= queue.size()) {
        return true;
    }
    check_count(wanted);
    queue.make_room(backend, wanted + wanted / 2);
    return false;
}

} // namespace

Sweeper::Sweeper(Backend& backend, Stock& stock)
    : backend_(backend), stock_(stock), long_lists_(backend, 512), strips_(backend, 4 * first_queue_size),
      spills_(backend, first_queue_size), long_keys_(backend, 4 * first_queue_size) {}

Work Sweeper::apply(ResidentMesh& mesh, const Sweep& sweep) {
    const Windows windows = windows_under(stock_.lattice(), sweep.bounds);
    if (windows.columns() == 0) {
        return {};
    }
    Work work{.passes = 1};
    const PlacedMesh placed = mesh.place(sweep.start, sweep.end);
    while (!run_pass(placed, sweep, windows, work)) {
        ++work.redone_passes;
    }
    return work;
}

void Sweeper::prepare_lists(std::size_t columns, std::size_t sets) {
    check_count(sets);
    const bool clears = !std::exchange(lists_empty_, false);
    if (counts_.make_room(backend_, std::bit_ceil(columns)) || clears) {
        counts_.zero();
    }
    if (cells_.make_room(backend_, std::bit_ceil(2 * sets)) || clears) {
        cells_.zero();
    }
}

bool Sweeper::run_pass(const PlacedMesh& placed, const Sweep& sweep, const Windows& windows, Work& work) {
    const SweptMesh& mesh = placed.mesh;
    const std::size_t likely_sets = mesh.triangle_count / 2 + 3 * std::size_t{windows.columns()} + first_queue_size;
    prepare_lists(windows.columns(), std::max(likely_sets, last_sets_));
    // The order of the columns shows only where a GPU holds a good part of them at once.
    const bool orders = backend_.kind() == BackendKind::cuda && windows.columns() < 16 * long_lists_.size();
    const auto long_from = static_cast<std::uint32_t>(
        atof(getenv("LF") ? getenv("LF") : "2") * double(last_sets_) / windows.columns() + 8);
    const FaceLists lists{counts_.data(),
                          cells_.data(),
                          static_cast<std::uint32_t>(cells_.size() - 1),
                          {long_lists_.data(), orders ? std::min<Counter>(long_lists_.size(), windows.columns()) : 0},
                          orders ? long_from : ~0U,
                          backend_.counters()};

    // A team lists its faces' columns one by one, so on a GPU it keeps many only where there are many teams.
    const bool many = backend_.kind() == BackendKind::cpu || mesh.triangle_count >= 20'000;
    const int most_columns = many ? 16 : 4;
    const bool any_large = std::pow(std::floor(placed.longest_side / brick_steps) + 2, 2) > most_columns;
    backend_.launch({FacesJob{mesh, windows, lists, queue_of(strips_),
                              any_large ? most_columns : std::numeric_limits<int>::max()}});
    if (any_large) {
        backend_.launch({StripsJob{mesh, windows, lists, queue_of(strips_)}});
    }
    const Overflow overflow{queue_of(spills_), queue_of(long_keys_), backend_.counters()};
    backend_.launch({MergeJob{mesh, windows, lists, overflow, stock_.view(), sweep.operation, sweep.move}});
    const Counters counters = backend_.finish();

    lists_empty_ = counters.unlisted == 0;
    const bool table_full = !lists_empty_ && counters.strips <= strips_.size();
    last_sets_ = std::max<std::size_t>(counters.face_sets, table_full ? cells_.size() : 0);
    bool done = stock_.settle(counters) && lists_empty_;
    done = fitted(backend_, strips_, counters.strips) && done;
    done = fitted(backend_, spills_, counters.spilled) && done;
    done = fitted(backend_, long_keys_, counters.long_keys) && done;
    work.tiles_changed += counters.tiles_changed;
    work.rays_touched += done ? counters.rays_touched : 0;
    return done;
}

} // namespace dexcut
