// The storage, in a thread block's scratch memory, in which the rays of one column collect their crossings. A crossing
// is a point where a ray passes through a solid's surface. Resolving a ray turns its crossings into spans, which are
// the intervals in which it is inside the solid.
#pragma once

#include "compute/queue.hpp"
#include "cut/mesh_sweep/sweep_result.hpp"
#include "stock/stock_view.hpp"

#include <array>
#include <cstdint>
#include <limits>

namespace dexcut {

/// A mark is twice a crossing's depth, plus one if the ray leaves the solid there. At equal depths, entering therefore
/// sorts before leaving, and shells that touch merge into one.
using Mark = std::int32_t;
constexpr Mark no_mark = std::numeric_limits<Mark>::max();

/// The mark is in the high 32 bits, and the payload (see cut/mesh_sweep/end_source.hpp) in the low 32. Crossings are
/// sorted by the whole value, so the order in which they arrive never affects the result.
using Crossing = std::int64_t;

DEXCUT_HD Crossing make_crossing(Mark mark, std::uint32_t payload) { return Crossing{mark} << 32U | payload; }
DEXCUT_HD Mark crossing_mark(Crossing crossing) { return static_cast<Mark>(crossing >> 32U); }
DEXCUT_HD int crossing_depth(Crossing crossing) { return crossing_mark(crossing) >> 1; }
DEXCUT_HD bool crossing_leaves(Crossing crossing) { return (crossing_mark(crossing) & 1) != 0; }
DEXCUT_HD std::uint32_t crossing_payload(Crossing crossing) { return static_cast<std::uint32_t>(crossing); }

/// A ray keeps this many crossings in scratch memory. Any more spill into a linked list, and take a slower path.
constexpr std::uint32_t column_layers = 8;

struct Spill {
    Crossing key;
    std::uint32_t next;
};

/// Storage in global memory for the rays, of all columns, that have too many crossings for the scratch.
struct Overflow {
    Queue<Spill> spills;
    Queue<Crossing> long_keys;
    SweepResult* result;
};

/// A ray with at most this many ends can take the fast path that merges a whole row at once.
constexpr std::uint32_t row_layers = 4;

/// A range of depths, which includes both limits.
struct Stretch {
    int low;
    int high;
};

/// Bounds on the spans of a row's rays. Entry 0 is for each ray's first span, and entry 1 is for its second.
struct alignas(16) RowExtent {
    /// Contains that span of every ray. Entry 1 also contains all later spans.
    std::array<Stretch, row_layers / 2> some;
    std::array<Stretch, row_layers / 2> all; ///< Lies within that span on every ray.
    std::uint32_t long_rays;                 ///< A bit for each ray with more than `row_layers` ends.
    std::uint32_t rays;                      ///< The number of rays that have any ends.
};

/// The crossings of a column's rays. Once the column is resolved, it holds each ray's spans instead, as strictly
/// ascending ends that alternately enter and leave the solid. In the first `row_layers` layers of a resolved ray,
/// `no_mark` follows the last end.
struct alignas(64) Column {
    template <class T> using ByRay = std::array<T, tile_rays>;

    ByRay<std::uint32_t> count; ///< The number of crossings, or of ends once resolved.
    /// For a ray that has spilled, its newest spill. Once resolved, the start of its ends in `Overflow::long_keys`.
    ByRay<std::uint32_t> link;
    std::array<ByRay<Mark>, column_layers> marks;
    std::array<ByRay<std::uint32_t>, column_layers> payloads;
    std::array<RowExtent, tile_rows> rows; ///< Valid once the column is resolved.
    std::uint32_t incomplete;              ///< Not 0 if the queue of spills overflowed.

    DEXCUT_HD Crossing get(std::uint32_t layer, int ray) const {
        return make_crossing(marks[layer][ray], payloads[layer][ray]);
    }

    DEXCUT_HD void set(std::uint32_t layer, int ray, Crossing key) {
        marks[layer][ray] = crossing_mark(key);
        payloads[layer][ray] = crossing_payload(key);
    }

    template <class ThreadBlock>
    DEXCUT_HD void add(ThreadBlock block, const Overflow& overflow, int ray, Crossing key) {
        const std::uint32_t layer = block.add(count[ray], 1);
        if (layer < column_layers) [[likely]] {
            set(layer, ray, key);
            return;
        }
        const Counter spill = atomic_add(overflow.result->spilled, Counter{1});
        if (spill < overflow.spills.capacity) {
            overflow.spills.items[spill] = {key, atomic_exchange(link[ray], static_cast<std::uint32_t>(spill))};
        } else {
            block.add(incomplete, 1);
        }
    }
};

/// Gives access to the ends of one ray of a resolved column.
class Spans {
  public:
    DEXCUT_HD Spans(const Column& column, const Overflow& overflow, int ray)
        : column_(column), ray_(ray), ends_(column.count[ray]),
          keys_(ends_ > column_layers ? overflow.long_keys.items + column.link[ray] : nullptr) {}

    DEXCUT_HD std::uint32_t ends() const { return ends_; }
    DEXCUT_HD Crossing operator[](std::uint32_t i) const {
        return ends_ > column_layers ? keys_[i] : column_.get(i, ray_);
    }

  private:
    const Column& column_;
    int ray_;
    std::uint32_t ends_;
    const Crossing* keys_;
};

} // namespace dexcut
