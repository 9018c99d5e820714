// The grid on which the surface is contoured. A node is a point where the rays of the three fields meet. In this
// folder, a cell is the cube between eight nodes, so it is offset by half a pitch from the stock's cells. A block is a
// cube of 16 x 16 x 16 such cells, and has nothing to do with a thread block.
//
// Level of detail k uses every 2^k-th ray, starting from ray -1, which is outside every stock. So the surface is closed
// at every level, and each block consists of eight blocks of the level below.
#pragma once

#include "stock/grid.hpp"

#include <cstdint>

namespace dexcut {

constexpr int block_cells = brick_cells;
constexpr int block_nodes = block_cells + 1;
/// A block's surface does not depend on any end that is more than this many of its own cells outside it.
constexpr int block_reach = 5;
/// The least distance, in steps, between a vertex and a node, or the border of the face or cell that the vertex lies
/// in.
constexpr int vertex_margin = 8;

/// One cell at any level. Its side is `stride` pitches long.
struct Cell {
    Int3 node; ///< The indices of the rays through its low corner.
    int stride;
    /// If this is false, a crease may run on for part of a cell past a corner that a tool has made. Looking for such
    /// corners is the slowest part of contouring.
    bool seeks_corners = stride == 1;

    DEXCUT_HD int side() const { return stride * steps_per_cell; }
    /// Returns the position of the low corner, in steps.
    DEXCUT_HD Int3 corner() const { return {ray_centre(node.x), ray_centre(node.y), ray_centre(node.z)}; }
    DEXCUT_HD Cell moved(Int3 cells) const { return {node + cells * stride, stride, seeks_corners}; }
};

struct Block {
    Int3 index;
    int level;

    DEXCUT_HD Cell cell(Int3 within) const {
        return {(index * block_cells + within) * (1 << level) - Int3{1, 1, 1}, 1 << level};
    }

    /// Bits 0, 1 and 2 of `octant` choose the high side along X, Y and Z.
    DEXCUT_HD Block child(int octant) const {
        return {index * 2 + Int3{octant & 1, octant >> 1 & 1, octant >> 2}, level - 1};
    }
};

/// Calls `visit(index)` for each index from `low` to `high` inclusive.
template <class Visit> void each_between(Int3 low, Int3 high, Visit visit) {
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            for (int z = low.z; z <= high.z; ++z) {
                visit(Int3{x, y, z});
            }
        }
    }
}

/// Returns the axis that comes `count` places after `axis` in the cycle X, Y, Z.
DEXCUT_HD constexpr int axis_after(int axis, int count) { return axis + count < 3 ? axis + count : axis + count - 3; }

/// Returns the vector that has these components along `axis` and the two axes after it.
template <class T> DEXCUT_HD constexpr Vec3<T> from_axis(int axis, T along, T next, T last) {
    return axis == 0 ? Vec3<T>{along, next, last}
                     : (axis == 1 ? Vec3<T>{last, along, next} : Vec3<T>{next, last, along});
}

} // namespace dexcut
