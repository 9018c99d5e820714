// The kernel that writes the surface of blocks as separate triangles with a normal at each corner. One thread block
// does all the work on a block, so a frame loop waits for one launch where `Contourer` would have it wait for several.
#pragma once

#include "compute/kernel.hpp"
#include "surface/live/staged_cells.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace dexcut {

/// It has the layout of the public `SurfaceVertex`.
struct alignas(8) ShadedVertex {
    Float3 position;
    Float3 normal;
};

/// Maps lattice steps to the coordinates that are written.
struct VertexFrame {
    Float3 origin;
    std::array<Float3, 3> axes; ///< The lattice's axes.
    float step;

    DEXCUT_HD Float3 turned(Float3 way) const { return axes[0] * way.x + axes[1] * way.y + axes[2] * way.z; }
    DEXCUT_HD ShadedVertex operator()(ContourCorner corner) const {
        return {origin + turned(corner.steps.as<float>() * step), turned(unit_normal(corner.normal))};
    }
};

/// Where a block's vertices are in the output. If they did not fit, it is where they would have been.
struct VertexRange {
    Counter first : 40;
    Counter count : 23;
    Counter reads_beyond : 1; ///< Whether the vertices depend on ends outside the block.

    DEXCUT_HD Counter past() const { return Counter{first} + count; }

    static DEXCUT_HD VertexRange of(Counter first, Counter count, bool reads_beyond) {
        return {first & ((Counter{1} << 40U) - 1), count & ((1U << 23U) - 1), reads_beyond ? 1U : 0U};
    }
};

struct ShadedKernel {
    static constexpr KernelTraits traits{.name = "shaded",
                                         .purpose = "Writes each block's surface as triangles with normals",
                                         .shape = KernelShape::blocks,
                                         .default_block_size = 320,
                                         .launch_items = 1 << 15};

    struct Scratch {
        StagedCells cells;
        VertexRange range;
    };

    StockView stock;
    const Block* blocks;
    std::size_t count;
    VertexFrame frame;
    ShadedVertex* vertices;
    Counter capacity;
    VertexRange* ranges; ///< One for each block.
    Counter* total;      ///< The number of all vertices is added to this.

    DEXCUT_HD std::size_t size() const { return count; }

    template <class ThreadBlock>
    DEXCUT_HD void operator()(ThreadBlock threads, Scratch& scratch, std::size_t item) const {
        const Block block = blocks[item];
        if (block.level == 0 && !may_hold_surface(threads, block)) {
            threads.each(1, [&](std::uint32_t) { ranges[item] = {}; });

            return;
        }
        StagedCells& cells = scratch.cells;
        cells.find_cells(threads, stock, block);
        cells.stage_cells(threads, stock, block);
        threads.each(1, [&](std::uint32_t) {
            const Counter size = 3 * Counter{cells.number_triangles()};
            ranges[item] = scratch.range =
                VertexRange::of(size > 0 ? atomic_add(*total, size) : 0, size, cells.has_inferred());
        });
        threads.sync();
        const VertexRange range = scratch.range;
        threads.warps(range.past() <= capacity ? cells.groups() : 0, [&](auto warp, std::uint32_t group) {
            cells.each_corner(warp, stock, block, group, [&](std::uint32_t number, ContourCorner corner) {
                vertices[range.first + number] = frame(corner);
            });
        });
    }

  private:
    /// Along each axis, block b of level 0 overlaps bricks b - 1 and b.
    template <class ThreadBlock> DEXCUT_HD bool may_hold_surface(ThreadBlock threads, Block block) const {
        const auto has = [&](std::uint32_t wanted) {
            return threads.any(8, [&](std::uint32_t i) {
                return (stock.contents(block.index - Vec3<std::uint32_t>{i % 2, i / 2 % 2, i / 4}.as<int>()) &
                        wanted) != 0;
            });
        };
        return has(has_material) && has(has_air);
    }
};

} // namespace dexcut
