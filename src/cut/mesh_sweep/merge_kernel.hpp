// The kernel that subtracts a solid from the stock, or adds it. One thread block handles each column of tiles. It finds
// the solid's spans on the column's rays, and edits the tiles.
#pragma once

#include "compute/kernel.hpp"
#include "cut/boolean_op.hpp"
#include "cut/mesh_sweep/column_merger.hpp"
#include "cut/mesh_sweep/resolve_column.hpp"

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

    ListedSolid solid;
    BooleanOp operation;
    std::uint32_t move;

    DEXCUT_HD std::size_t size() const { return solid.items(); }

    template <class ThreadBlock>
    DEXCUT_HD void operator()(ThreadBlock block, Scratch& scratch, std::size_t item) const {
        const bool adding = operation == BooleanOp::add;
        solid.resolve<OnPath>(block, scratch.column, scratch.raster, item, adding, [&](TilePlace start, int past) {
            const ColumnMerger merger{solid.stock, solid.overflow, scratch.column, scratch.merge, adding, start};
            if constexpr (OnPath) {
                merger.run(block, past, PathEnds{&solid.mesh, adding});
            } else {
                merger.run(block, past, StepEnds{move});
            }
            block.each(1, [&](std::uint32_t) {
                Counter rays = 0;
                for (const RowExtent& row : scratch.column.rows) {
                    rays += row.rays;
                }
                atomic_add(solid.lists.result->rays_touched, rays);
            });
        });
    }
};

using MergeKernel = BasicMergeKernel<false>;
using PathMergeKernel = BasicMergeKernel<true>;

} // namespace dexcut
