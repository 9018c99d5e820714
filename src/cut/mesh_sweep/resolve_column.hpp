// The first half of the merge and contact kernels. It finds where a solid's faces cross the rays of one column of
// tiles, and sorts the crossings into spans. Only the crossings of rays that have very many leave the thread block's
// scratch memory.
#pragma once

#include "cut/mesh_sweep/rasteriser.hpp"
#include "cut/mesh_sweep/spans.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

/// A solid whose faces have been listed under the columns that they cover, and the stock that it meets.
struct ListedSolid {
    SweptMesh mesh;
    Windows windows;
    FaceLists lists;
    Overflow overflow;
    StockView stock;

    /// Returns the number of items that a kernel must take to reach every column.
    DEXCUT_HD std::size_t items() const { return lists.long_lists.capacity + windows.columns(); }

    /// Resolves an item's column, and empties its list. Then it calls `use(start, past)` with the column's first tile
    /// and the depth, in bricks, past its last. It makes no such call if all the tiles are empty, or full when
    /// `adding`.
    template <bool OnPath, class ThreadBlock, class Use>
    DEXCUT_HD void resolve(ThreadBlock block, Column& column, RasterScratch& raster, std::size_t item, bool adding,
                           Use use) const {
        const FaceLists::List list = lists.in_order(item);
        const std::uint32_t number = list.column;
        const std::uint32_t sets = list.sets;
        if (sets == 0) {
            return;
        }
        const TilePlace start = windows.place(number);
        const int past = windows.fields[start.axis].high.z;
        const bool listed = lists.result->unlisted == 0;
        block.each(tile_rays, [&](std::uint32_t ray) { column.count[ray] = 0; });
        block.each(1, [&](std::uint32_t) {
            column.incomplete = 0;
            raster.clear();
        });
        const std::uint32_t* entries = &stock.entry(start);
        const bool may_meet = block.any(static_cast<std::uint32_t>(past - start.depth), [&](std::uint32_t i) {
            return entries[i] != (adding ? full_tile : empty_tile);
        });
        block.each(1, [&](std::uint32_t) { lists.close(list); });
        if (!listed) {
            return;
        }
        if (!may_meet) {
            block.each(sets, [&](std::uint32_t slot) { lists.take(number, slot); });
            return;
        }

        const auto rasterise = [&](int axis) {
            Rasteriser<OnPath>{
                mesh, overflow, column, raster, {axis, start.u * brick_cells, start.v * brick_cells, !adding}}
                .run(block, lists, number, sets);
        };
        if constexpr (ThreadBlock::vectors) { // The loops are vectorised only if the axis is a constant.
            start.axis == 0 ? rasterise(0) : (start.axis == 1 ? rasterise(1) : rasterise(2));
        } else {
            rasterise(start.axis);
        }
        block.warps(tile_rows,
                    [&](auto warp, std::uint32_t row) { resolve_row(warp, overflow, column, static_cast<int>(row)); });
        use(start, past);
    }
};

} // namespace dexcut
