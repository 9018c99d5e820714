// The kernel that subtracts a solid from the stock, or adds it. One thread block handles each column of tiles. It finds
// where the solid's faces cross the column's rays, sorts the crossings into spans, and edits the tiles. Only the
// crossings of rays that have very many leave the block's scratch memory.
#pragma once

#include "compute/kernel.hpp"
#include "cut/boolean_op.hpp"
#include "cut/mesh_sweep/column_merger.hpp"
#include "cut/mesh_sweep/rasteriser.hpp"
#include "cut/mesh_sweep/spans.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

template <bool OnPath> struct BasicMergeKernel {
    static constexpr KernelTraits traits{
        .name = OnPath ? "path-merge" : "merge",
        .purpose = OnPath ? "Does what merge does, for many steps of a mesh at once"
                          : "Finds a column's crossings, and subtracts their spans from the stock or adds them",
        .shape = KernelShape::blocks,
        .default_block_size = 256,
        .launch_items = 1 << 17,
        .vector_forms = true,
        .cuts = true};

    struct Scratch {
        Column column;
        union {
            RasterScratch raster;
            MergeScratch merge;
        };
    };

    SweptMesh mesh;
    Windows windows;
    FaceLists lists;
    Overflow overflow;
    StockView stock;
    BooleanOp operation;
    std::uint32_t move;

    DEXCUT_HD std::size_t size() const { return lists.long_lists.capacity + windows.columns(); }

    template <class ThreadBlock>
    DEXCUT_HD void operator()(ThreadBlock block, Scratch& scratch, std::size_t item) const {
        const FaceLists::List list = lists.in_order(item);
        const std::uint32_t number = list.column;
        const std::uint32_t sets = list.sets;
        if (sets == 0) {
            return;
        }
        Column& column = scratch.column;
        const TilePlace start = windows.place(number);
        const int past = windows.fields[start.axis].high.z;
        const bool adding = operation == BooleanOp::add;
        const bool listed = lists.result->unlisted == 0;
        block.each(tile_rays, [&](std::uint32_t ray) { column.count[ray] = 0; });
        block.each(1, [&](std::uint32_t) {
            column.incomplete = 0;
            scratch.raster.clear();
        });
        // Skip rasterising if no tile can change, as when the tool is in the air.
        const std::uint32_t* entries = &stock.entry(start);
        const bool may_change = block.any(static_cast<std::uint32_t>(past - start.depth), [&](std::uint32_t i) {
            return entries[i] != (adding ? full_tile : empty_tile);
        });
        block.each(1, [&](std::uint32_t) { lists.close(list); });
        if (!listed) {
            return;
        }
        if (!may_change) {
            block.each(sets, [&](std::uint32_t slot) { lists.take(number, slot); });
            return;
        }

        const auto rasterise = [&](int axis) {
            Rasteriser<OnPath>{
                mesh, overflow, column, scratch.raster, {axis, start.u * brick_cells, start.v * brick_cells, !adding}}
                .run(block, lists, number, sets);
        };
        if constexpr (ThreadBlock::vectors) { // The loops are vectorised only if the axis is a constant.
            start.axis == 0 ? rasterise(0) : (start.axis == 1 ? rasterise(1) : rasterise(2));
        } else {
            rasterise(start.axis);
        }
        block.warps(tile_rows,
                    [&](auto warp, std::uint32_t row) { resolve_row(warp, overflow, column, static_cast<int>(row)); });
        const ColumnMerger merger{stock, overflow, column, scratch.merge, adding, start};
        if constexpr (OnPath) {
            merger.run(block, past, PathEnds{&mesh, adding});
        } else {
            merger.run(block, past, StepEnds{move});
        }
        block.each(1, [&](std::uint32_t) {
            Counter rays = 0;
            for (const RowExtent& row : column.rows) {
                rays += row.rays;
            }
            atomic_add(lists.result->rays_touched, rays);
        });
    }
};

using MergeKernel = BasicMergeKernel<false>;
using PathMergeKernel = BasicMergeKernel<true>;

} // namespace dexcut
