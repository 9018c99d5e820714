// The vertices of one block, in a thread block's scratch memory. Four cells share each end of a ray, and find it here
// far sooner than in the stock.
#pragma once

#include "surface/contour/block_cells.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// A corner of a triangle.
struct ContourCorner {
    Int3 steps;
    std::uint32_t normal;
};

class VertexTable {
  public:
    static constexpr std::uint16_t none = 0x7FFF;

    template <class ThreadBlock> DEXCUT_HD void clear(ThreadBlock threads) {
        threads.each(3 * BlockCells::rays, [&](std::uint32_t ray) { last_ends_[ray] = none; });
        threads.each(1, [&](std::uint32_t) { used_ = 0; });
    }

    /// Returns the first of `count` new vertices, or `none` if there is no room.
    DEXCUT_HD std::uint16_t reserve(int count) {
        const std::uint32_t first = atomic_add(used_, static_cast<std::uint32_t>(count));
        return first + static_cast<std::uint32_t>(count) <= capacity ? static_cast<std::uint16_t>(first) : none;
    }

    /// `corner` is relative to the cell `within` the block.
    DEXCUT_HD void put(std::uint32_t vertex, Block block, Int3 within, ContourCorner corner) {
        vertices_[vertex].place = place_of(block, within, corner.steps);
        vertices_[vertex].normal = corner.normal;
    }

    /// Adds an end, unless there is no room. The arguments are those of `BlockCells::sample_ray`.
    DEXCUT_HD void add_end(Block block, int axis, int ray, const EndInPage& end, int edge, int offset) {
        if (const std::uint16_t vertex = reserve(1); vertex != none) {
            const int along = clamped(offset, vertex_margin, (steps_per_cell << block.level) - vertex_margin);
            std::uint16_t& last = last_ends_[axis * BlockCells::rays + ray];
            vertices_[vertex] = {place_of(block, from_field(Int3{ray % block_nodes, ray / block_nodes, edge}, axis),
                                          from_axis(axis, along, 0, 0)),
                                 static_cast<std::uint16_t>(last | (end.leaves ? leaves_flag : 0)), end.normal(),
                                 end.move()};
            last = vertex;
        }
    }

    /// Returns the end on the edge that runs from a node along an axis, or `none` if it lacks one that faces this way.
    DEXCUT_HD std::uint16_t find_end(Int3 node, int axis, bool leaves) const {
        const Int3 own = to_field(node, axis);
        DEXCUT_NO_UNROLL
        for (std::uint16_t vertex = last_ends_[axis * BlockCells::rays + own.y * block_nodes + own.x]; vertex != none;
             vertex = vertices_[vertex].link & none) {
            if (vertices_[vertex].place[axis] / steps_per_cell == own.z) {
                return ((vertices_[vertex].link & leaves_flag) != 0) == leaves ? vertex : none;
            }
        }
        return none;
    }

    DEXCUT_HD Tangency tangency(std::uint16_t end) const { return {vertices_[end].normal, vertices_[end].move, false}; }
    DEXCUT_HD ContourCorner corner(Block block, std::uint32_t vertex) const {
        return {in_lattice(block, vertices_[vertex].place), vertices_[vertex].normal};
    }

    /// Returns the corner that `put` and `corner` would make of one, for a cell that has found no room.
    static DEXCUT_HD ContourCorner placed(Block block, Int3 within, ContourCorner corner) {
        return {in_lattice(block, place_of(block, within, corner.steps)), corner.normal};
    }

  private:
    /// It suits all but the most intricate blocks.
    static constexpr std::uint32_t capacity = 1472;
    static constexpr std::uint16_t leaves_flag = 0x8000;

    /// A position in the block, in steps times the block's stride.
    using Place = std::array<std::uint16_t, 3>;
    static_assert(block_cells * steps_per_cell <= UINT16_MAX);

    struct Vertex {
        Place place;
        std::uint16_t link; ///< For an end, this is the one before it on its ray, with `leaves_flag` if it is set.
        std::uint32_t normal;
        std::uint32_t move;
    };

    static DEXCUT_HD Place place_of(Block block, Int3 within, Int3 steps) {
        const auto along = [&](int cell, int step) {
            return static_cast<std::uint16_t>(cell * steps_per_cell + (step >> block.level));
        };
        return {along(within.x, steps.x), along(within.y, steps.y), along(within.z, steps.z)};
    }

    static DEXCUT_HD Int3 in_lattice(Block block, Place place) {
        return block.cell({}).corner() + Int3{place[0], place[1], place[2]} * (1 << block.level);
    }

    std::array<std::uint16_t, std::size_t{3} * BlockCells::rays> last_ends_;
    std::array<Vertex, capacity> vertices_;
    std::uint32_t used_;
};

} // namespace dexcut
