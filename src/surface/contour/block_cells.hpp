// Records which nodes of a block are in material, and which of its cells are active. A cell is active if the surface
// may pass through it.
//
// The fields can disagree about a node that is within rounding of the surface. The Z field decides, except that a node
// counts as air if any field sees it inside a sliver.
#pragma once

#include "surface/contour/contour.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// The object must start as zeros, or be cleared. Call `sample_ray` for each ray, in any order, and then call
/// `number_cells`.
class BlockCells {
  public:
    static constexpr int rays = block_nodes * block_nodes; ///< The number of rays in each field.

    template <class ThreadBlock> DEXCUT_HD void clear(ThreadBlock threads) {
        threads.each(rays, [&](std::uint32_t ray) { slivers_[ray] = 0; });
        threads.each(columns, [&](std::uint32_t column) { cells_[column] = 0; });
    }

    DEXCUT_HD void sample_ray(const StockView& stock, Block block, int axis, int ray) {
        sample_ray(stock, block, axis, ray, [](const EndInPage&, int, int) {});
    }

    /// Does the same, and calls `visit(end, edge, offset)` for each end on one of the block's edges, which are counted
    /// along the ray.
    template <class Visit>
    DEXCUT_HD void sample_ray(const StockView& stock, Block block, int axis, int ray, Visit visit) {
        const int u = ray % block_nodes;
        const int v = ray / block_nodes;
        const Cell first = block.cell(from_field(Int3{u, v, 0}, axis));
        const int start = ray_centre(first.node[axis]);
        std::uint32_t flips = 0;
        std::uint32_t slivers = 0;
        std::uint32_t thin = 0;
        int last_depth = start - 2 * first.side();
        int last_beyond = -1;
        const bool starts_inside =
            walk_ray(stock, ray_through(first.node, axis), start - sliver_width - 1,
                     start + block_cells * first.side() + sliver_width, [&](const EndInPage& end) {
                         // The first node past this end.
                         const int beyond = (end.depth - start + first.side() - 1) / steps_per_cell >> block.level;
                         if (beyond >= 1 && beyond <= block_cells) {
                             visit(end, beyond - 1, end.depth - start - (beyond - 1) * first.side());
                         }
                         flips ^= ~bits_below(beyond);
                         if (beyond == last_beyond) {
                             // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
                             thin |= 1U << beyond;
                         } else if (end.leaves && end.depth - last_depth <= sliver_width) {
                             // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
                             slivers |= 1U << last_beyond;
                         }
                         last_depth = end.depth;
                         last_beyond = beyond;
                     });
        if (axis == 2) {
            inside_[ray] = starts_inside ? ~flips : flips;
        }
        for (slivers &= bits_below(block_nodes); slivers != 0; slivers &= slivers - 1) {
            const Int3 node = from_field(Int3{u, v, lowest_bit(slivers)}, axis);
            atomic_or(slivers_[node.y * block_nodes + node.x], 1U << node.z);
        }
        for (thin = thin >> 1U & bits_below(block_cells); thin != 0; thin &= thin - 1) {
            for (int i = 0; i < 4; ++i) {
                const Int3 cell = from_field(Int3{u - i % 2, v - i / 2, lowest_bit(thin)}, axis);
                if (smallest(cell) >= 0 && largest(cell) < block_cells) {
                    atomic_or(cells_[cell.y * block_cells + cell.x], 1U << cell.z);
                }
            }
        }
    }

    template <class Warp> DEXCUT_HD void number_cells(Warp warp) {
        std::uint32_t before = 0;
        DEXCUT_NO_UNROLL
        for (int first = 0; first < columns; first += warp_lanes) {
            typename Warp::template Lanes<std::uint32_t> counts;
            warp.each([&](int lane) {
                const std::uint32_t thin = cells_[first + lane];
                cells_[first + lane] = thin << 16U | thin | parted(first + lane);
                counts[lane] = static_cast<std::uint32_t>(count_bits(cells_[first + lane] & 0xFFFFU));
            });
            const std::uint32_t sum = warp.scan(counts);
            warp.each([&](int lane) { starts_[first + lane] = static_cast<std::uint16_t>(before + counts[lane]); });
            before += sum;
        }
        warp.once([&] { count_ = static_cast<int>(before); });
    }

    /// Returns the number of active cells. They are numbered with Z varying fastest, then X, then Y.
    DEXCUT_HD int count() const { return count_; }

    DEXCUT_HD int number(Int3 cell) const {
        const int column = cell.y * block_cells + cell.x;
        return starts_[column] + count_bits(cells_[column] & bits_below(cell.z));
    }

    DEXCUT_HD Int3 operator[](int number) const {
        int column = 0;
        for (int step = columns / 2; step > 0; step /= 2) {
            column += starts_[column + step] <= number ? step : 0;
        }
        std::uint32_t bits = cells_[column];
        for (int skip = number - starts_[column]; skip > 0; --skip) {
            bits &= bits - 1;
        }
        return {column % block_cells, column / block_cells, lowest_bit(bits)};
    }

    /// Returns a bit for each corner of a cell that is in material. Corner (x, y, z) has bit x + 2y + 4z.
    DEXCUT_HD std::uint32_t corners(Int3 cell) const {
        std::uint32_t found = 0;
        for (int i = 0; i < 4; ++i) {
            const std::uint32_t pair = inside((cell.y + i / 2) * block_nodes + cell.x + i % 2) >> cell.z;
            found |= ((pair & 1U) | (pair & 2U) << 3U) << i;
        }
        return found;
    }

    /// Returns whether any edge of a cell has two or more ends on it.
    DEXCUT_HD bool thin(Int3 cell) const { return has_bit(cells_[cell.y * block_cells + cell.x], 16 + cell.z); }

  private:
    static constexpr int columns = block_cells * block_cells;
    /// A slanted sliver is wider along every ray than it is thick, so allow one more step.
    static constexpr int sliver_width = sliver_steps + 1;

    DEXCUT_HD std::uint32_t inside(int ray) const { return inside_[ray] & ~slivers_[ray]; }

    DEXCUT_HD std::uint32_t parted(int column) const {
        const int ray = column / block_cells * block_nodes + column % block_cells;
        const std::uint32_t any =
            inside(ray) | inside(ray + 1) | inside(ray + block_nodes) | inside(ray + block_nodes + 1);
        const std::uint32_t all =
            inside(ray) & inside(ray + 1) & inside(ray + block_nodes) & inside(ray + block_nodes + 1);
        return (any | any >> 1U) & ~(all & all >> 1U) & bits_below(block_cells);
    }

    std::array<std::uint32_t, rays> inside_; ///< For each Z ray, a bit for each node in material.
    std::array<std::uint32_t, rays> slivers_;
    /// For each column of cells along Z, the low 16 bits mark the active cells, and the high 16 bits mark those that
    /// are `thin`.
    std::array<std::uint32_t, columns> cells_;
    std::array<std::uint16_t, columns> starts_;
    int count_;
};

} // namespace dexcut
