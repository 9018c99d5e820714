// Names blocks (see surface/contour/block.hpp), and finds those whose surface a change of the stock can alter.
#pragma once

#include "stock/stock.hpp"
#include "surface/contour/block.hpp"

#include <cstdint>

namespace dexcut {

/// Returns a number that no other block of the same level has.
inline std::uint64_t block_key(Int3 index) {
    return static_cast<std::uint64_t>(index.y) << 32U | static_cast<std::uint64_t>(index.x) << 16U |
           static_cast<std::uint64_t>(index.z);
}

/// The blocks of one level from `low` to `high` inclusive.
struct BlockRange {
    Int3 low;
    Int3 high;

    static BlockRange reached_by(const BrickRun& bricks, int level) {
        const Int3 reach = Int3{1, 1, 1} * ((block_reach << level) + 1);
        const int side = block_cells << level;
        return {highest(bricks.first * brick_cells - reach, {}) / side,
                ((bricks.last + Int3{1, 1, 1}) * brick_cells + reach) / side};
    }

    friend bool operator==(const BlockRange&, const BlockRange&) = default;
};

} // namespace dexcut
