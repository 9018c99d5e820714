// Owns the stock's memory, and measures it, reads its rays and tracks its changes. stock/stock_view.hpp describes the
// layout.
#pragma once

#include "compute/launch_result.hpp"
#include "compute/pool.hpp"
#include "stock/brick_set.hpp"
#include "stock/changes_kernel.hpp"
#include "stock/lattice.hpp"
#include "stock/ray.hpp"
#include "stock/stock_view.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace dexcut {

struct Measurement {
    double volume = 0;      ///< The volume in cubic millimetres.
    std::uint64_t hash = 0; ///< A checksum of the ray and the depth of every end.
    std::uint64_t ends = 0;
};

/// Takes all the ends of one ray, and returns them without the dexels that are no longer than `sliver_steps`.
std::vector<End> without_slivers(std::span<const End> ends);

/// Consecutive bricks along Z, from `first` to `last` inclusive.
struct BrickRun {
    Int3 first;
    Int3 last;
};

class Stock {
  public:
    /// Makes an empty stock, and reserves `pages` pages.
    Stock(Stream& stream, const Lattice& lattice, std::size_t pages);

    const Lattice& lattice() const { return lattice_; }
    StockView view() const {
        return {lattice_.grid, table_.data(), changed_.data(), tiles_.view(), pages_.view(), tallies_.data(),
                low_,          high_};
    }
    /// No page with this index or a higher one has been used.
    std::uint32_t page_extent() const { return pages_.extent(); }

    void clear();

    /// Makes at least this many tiles and pages available to launches.
    void reserve(std::size_t tiles, std::size_t pages);

    /// Waits for the launches that changed the stock, and updates the pools with the tiles and pages that they took and
    /// gave back. If a pool ran out, it grows that pool and returns false, and the caller must repeat the launches.
    bool settle() {
        measure_ahead();
        return settle(traffic_.take());
    }
    /// Works like `settle()`, and reads `result` into `value` with the same wait.
    template <class T> bool settle(LaunchResult<T>& result, T& value) {
        measure_ahead();
        const auto [traffic, taken] = traffic_.take_with(result);
        value = taken;
        return settle(traffic);
    }

    /// Its cost follows the number of pages that changed since the last call.
    Measurement measure();

    /// Collects changes for one reader, such as a renderer, for as long as the reader holds the feed.
    struct ChangeFeed {
        BrickSet bricks;
        bool everything = true;
    };

    std::shared_ptr<ChangeFeed> follow_changes();
    /// Returns the bricks that changed since the last call with this feed. It returns nothing, which means that any
    /// brick may have changed, on the first call, after the stock was cleared, and if there are more than `most` runs.
    std::optional<std::vector<BrickRun>> take_changes(ChangeFeed& feed, std::size_t most);
    /// Returns the changed bricks for Snapshots, which clears the set itself. The set does not record a `clear`.
    BrickSet& touched();

    /// Returns the ends of each ray, which alternately enter and leave material. Throws std::out_of_range for a ray
    /// that is not in the lattice.
    std::vector<std::vector<End>> read(std::span<const RayId> rays) const { return read(stream_, rays); }
    /// Works like `read(rays)` on another stream of the same device. Nothing may cut the stock meanwhile.
    std::vector<std::vector<End>> read(Stream& stream, std::span<const RayId> rays) const;

  private:
    struct PoolTraffic {
        PoolCounters tiles;
        PoolCounters pages;
        std::array<EndSums, 3> sums; ///< The change of each field's total.
    };

    bool settle(const PoolTraffic& traffic);
    void update_totals();
    void measure_ahead();
    void collect_changes();

    Stream& stream_;
    Lattice lattice_;
    Int3 low_;
    Int3 high_;
    Buffer<std::uint32_t> table_;
    Buffer<std::uint32_t> changed_;
    Buffer<ChangedBricks> change_list_;
    std::vector<std::weak_ptr<ChangeFeed>> feeds_;
    BrickSet touched_;
    LaunchResult<PoolTraffic> traffic_{stream_};
    LaunchResult<Counter> changed_words_{stream_};
    Pool<Tile> tiles_;
    Pool<Page> pages_;
    Buffer<PageTally> tallies_;
    std::array<EndSums, 3> totals_{};
    bool totals_hold_ = true;   ///< Whether the totals include every launch that has been settled.
    bool was_measured_ = false; ///< Whether the stock was measured after the last change.
};

} // namespace dexcut
