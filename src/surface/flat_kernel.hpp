// The kernel that finds the blocks through which only one flat, axis-aligned face passes. Most blocks of a milled part
// are like that, and an export then needs none of their triangles.
#pragma once

#include "compute/kernel.hpp"
#include "stock/stock_view.hpp"
#include "surface/contour/block.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

struct BlockFace {
    enum class Kind : std::uint8_t { unknown, none, flat };

    Kind kind;
    std::uint8_t axis;
    bool faces_up; ///< Whether it faces toward greater coordinates.
    int height;    ///< Where contouring would put it along the axis, in steps.
};

/// It looks only at blocks of level 0, whose rays lie in two bricks along each axis.
struct FlatKernel {
    static constexpr KernelTraits traits{.name = "flat",
                                         .purpose = "Finds the blocks whose surface is one flat square",
                                         .shape = KernelShape::threads,
                                         .default_block_size = 64};

    StockView stock;
    const Block* blocks;
    std::size_t count;
    BlockFace* faces;

    DEXCUT_HD std::size_t size() const { return count; }

    DEXCUT_HD void operator()(std::size_t item) const {
        const Int3 index = blocks[item].index;
        const int axis = stock.grid.fields() == 3 ? only_field_with_ends(index) : -1;
        SharedEnd end{};
        if (axis < 0 || !find_shared_end(index, axis, end) || (axis != 2 && !agrees_with_z(index, axis, end))) {
            faces[item] = {};
            return;
        }
        const int start = blocks[item].cell({}).corner()[axis];
        const int node = start + (end.depth - start - 1) / steps_per_cell * steps_per_cell;
        faces[item] = {end.depth > start && end.depth <= start + brick_steps ? BlockFace::Kind::flat
                                                                             : BlockFace::Kind::none,
                       static_cast<std::uint8_t>(axis), end.leaves,
                       clamped(end.depth, node + vertex_margin, node + steps_per_cell - vertex_margin)};
    }

  private:
    struct SharedEnd {
        int depth;
        std::uint32_t normal;
        bool leaves;
    };

    /// `brick` is in the field's own axes. A tile outside the lattice is empty.
    DEXCUT_HD std::uint32_t entry_at(int axis, Int3 brick) const {
        return smallest(brick) < 0 || smallest(to_field(stock.grid.bricks, axis) - brick) <= 0
                   ? empty_tile
                   : stock.entry(tile_place(axis, brick.x, brick.y, brick.z));
    }

    DEXCUT_HD const Page* pages_at(int axis, Int3 brick) const {
        const Tile* tile = stock.tile(entry_at(axis, brick));
        return tile != nullptr ? tile->first : nullptr;
    }

    /// Returns -1 unless exactly one field has ends in the block's eight bricks.
    DEXCUT_HD int only_field_with_ends(Int3 index) const {
        std::uint32_t fields = 0;
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 3 * 8; ++i) {
            const Int3 brick = to_field(index, i / 8) - Int3{i % 2, i / 2 % 2, i / 4 % 2};
            fields |= pages_at(i / 8, brick) != nullptr ? 1U << i / 8 : 0;
        }
        return fields == 1 || fields == 2 || fields == 4 ? lowest_bit(fields) : -1;
    }

    /// Calls `test(brick, first_u, first_v)` for the four columns that hold the block's rays along `axis`, for as long
    /// as it returns true. `brick` is the later of the column's two, and the block has its rays from those numbers on.
    template <class Test> static DEXCUT_HD bool all_columns(Int3 index, int axis, Test test) {
        bool holds = true;
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 4 && holds; ++i) {
            holds = test(to_field(index, axis) - Int3{i % 2, i / 2, 0}, i % 2 * (brick_cells - 1),
                         i / 2 * (brick_cells - 1));
        }
        return holds;
    }

    static DEXCUT_HD bool starts_inside(std::uint32_t entry, const Tile* tile, int ray) {
        return tile != nullptr ? has_bit(tile->inside[ray / warp_lanes], ray % warp_lanes) : entry == full_tile;
    }

    /// Returns whether each of the block's rays along `axis` has just one end in its bricks, and the same as all
    /// others.
    DEXCUT_HD bool find_shared_end(Int3 index, int axis, SharedEnd& end) const {
        return all_columns(index, axis, [&](Int3 brick, int first_u, int first_v) {
            const Page* const early = pages_at(axis, brick - Int3{0, 0, 1});
            const Page* const late = pages_at(axis, brick);
            const Page* const page = early != nullptr ? early : late;
            if ((early == nullptr) == (late == nullptr) || page->next != nullptr) {
                return false;
            }
            const Tile* const tile = stock.tile(stock.entry(page->place));
            const int base = page->place.depth * brick_steps;
            if (first_u + first_v == 0) {
                end = {base + page->depth[0], page->normal[0], has_bit(tile->inside[0], 0)};
            }
            bool same = true;
            for (int v = first_v; v < brick_cells && same; ++v) {
                for (int ray = v * brick_cells + first_u; ray < (v + 1) * brick_cells; ++ray) {
                    same = same && page->depth[ray] != no_end && base + page->depth[ray] == end.depth &&
                           page->normal[ray] == end.normal && starts_inside(0, tile, ray) == end.leaves;
                }
            }
            return same;
        });
    }

    /// The Z field decides which nodes are in material, so its rays must lie on the sides of the face that `end` says.
    DEXCUT_HD bool agrees_with_z(Int3 index, int axis, SharedEnd end) const {
        return all_columns(index, 2, [&](Int3 brick, int first_u, int first_v) {
            const std::uint32_t entry = entry_at(2, brick);
            const Tile* const tile = stock.tile(entry);
            bool agrees = true;
            for (int v = first_v; v < brick_cells && agrees; ++v) {
                for (int u = first_u; u < brick_cells; ++u) {
                    const bool is_before = ray_centre(brick[axis] * brick_cells + (axis == 0 ? u : v)) < end.depth;
                    agrees = agrees && starts_inside(entry, tile, v * brick_cells + u) == (is_before == end.leaves);
                }
            }
            return agrees;
        });
    }
};

} // namespace dexcut
