// The kernel that writes the surface of blocks as separate triangles with a normal at each corner. One thread block
// does all the work on a block, so a frame loop waits for one launch where `Contourer` would have it wait for several.
#pragma once

#include "compute/kernel.hpp"
#include "surface/contour/block_cells.hpp"
#include "surface/contour/plain_cell.hpp"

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
    DEXCUT_HD ShadedVertex operator()(Int3 steps, std::uint32_t normal) const {
        return {origin + turned(steps.as<float>() * step), turned(unit_normal(normal))};
    }
};

/// Where a block's vertices are in the output. If they did not fit, it is where they would have been.
struct VertexRange {
    Counter first;
    Counter count;

    Counter past() const { return first + count; }
};

struct ShadedKernel {
    static constexpr KernelTraits traits{.name = "shaded",
                                         .purpose = "Writes each block's surface as triangles with normals",
                                         .shape = KernelShape::blocks,
                                         .default_block_size = 256,
                                         .launch_items = 1 << 15};
    static constexpr int most_cells = block_cells * block_cells * block_cells;
    static constexpr std::uint32_t plain_flag = 1U << 15U;

    struct Scratch {
        BlockCells cells;
        /// For each active cell, the number of its first triangle within its group of 32 cells, and `plain_flag`.
        std::array<std::uint16_t, most_cells> cell_starts;
        std::array<std::uint32_t, most_cells / warp_lanes> group_starts;
        VertexRange range;
    };

    StockView stock;
    const Block* blocks;
    std::size_t count;
    VertexFrame frame;
    ShadedVertex* vertices;
    Counter capacity;
    VertexRange* ranges; ///< One for each block, and then one whose count is the total. All must start at zero.

    DEXCUT_HD std::size_t size() const { return count; }

    template <class ThreadBlock>
    DEXCUT_HD void operator()(ThreadBlock threads, Scratch& scratch, std::size_t item) const {
        const Block block = blocks[item];
        if (block.level == 0 && !may_hold_surface(threads, block)) {
            return;
        }
        scratch.cells.clear(threads);
        threads.sync();
        threads.each(static_cast<std::uint32_t>(stock.grid.fields() * BlockCells::rays), [&](std::uint32_t i) {
            const auto ray = static_cast<int>(i);
            scratch.cells.sample_ray(stock, block, stock.grid.first_axis + ray / BlockCells::rays,
                                     ray % BlockCells::rays);
        });
        threads.sync();
        threads.warps(1, [&](auto warp, std::uint32_t) { scratch.cells.number_cells(warp); });
        threads.sync();
        const auto cells = static_cast<std::uint32_t>(scratch.cells.count());
        const auto groups = divide_up<std::uint32_t>(cells, warp_lanes);
        threads.warps(groups, [&](auto warp, std::uint32_t group) { count_triangles(warp, scratch, block, group); });
        threads.sync();
        threads.each(1, [&](std::uint32_t) { ranges[item] = scratch.range = allocate(scratch, groups); });
        threads.sync();
        const VertexRange range = scratch.range;
        threads.each(range.first + range.count <= capacity ? cells : 0, [&](std::uint32_t number) {
            const std::uint32_t start = scratch.cell_starts[number];
            const ActiveCell cell = active_cell(scratch, block, static_cast<int>(number));
            ShadedVertex* out = vertices + range.first +
                                3 * std::size_t{scratch.group_starts[number / warp_lanes] + start % plain_flag};
            start >= plain_flag ? write_plain(cell, PlainLoop::listed(cell.corners), out) : write_any(cell, out);
        });
    }

  private:
    struct ActiveCell {
        Cell cell;
        std::uint32_t corners;
        bool thin;
    };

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

    static DEXCUT_HD ActiveCell active_cell(const Scratch& scratch, Block block, int number) {
        const Int3 within = scratch.cells[number];
        const Cell cell = block.cell(within);
        return {{cell.node, cell.stride, false}, scratch.cells.corners(within), scratch.cells.thin(within)};
    }

    template <class Warp>
    DEXCUT_HD void count_triangles(Warp warp, Scratch& scratch, Block block, std::uint32_t group) const {
        const int first = static_cast<int>(group) * warp_lanes;
        typename Warp::template Lanes<std::uint32_t> counts{};
        typename Warp::template Lanes<std::uint32_t> flags{};
        warp.each_of(bits_below(scratch.cells.count() - first), [&](int lane) {
            const ActiveCell cell = active_cell(scratch, block, first + lane);
            int triangles = (cell.thin ? PlainLoop{} : PlainLoop::find(stock, cell.cell, cell.corners)).size() - 2;
            flags[lane] = triangles > 0 ? plain_flag : 0;
            if (triangles <= 0) {
                CellContour contour;
                contour.build(stock, cell.cell, cell.corners, cell.thin);
                triangles = contour.size();
            }
            counts[lane] = static_cast<std::uint32_t>(triangles);
        });
        const std::uint32_t sum = warp.scan(counts);
        warp.each([&](int lane) {
            scratch.cell_starts[first + lane] = static_cast<std::uint16_t>(counts[lane] | flags[lane]);
        });
        warp.once([&] { scratch.group_starts[group] = sum; });
    }

    /// Turns the groups' counts into offsets, and takes room for them all.
    DEXCUT_HD VertexRange allocate(Scratch& scratch, std::uint32_t groups) const {
        std::uint32_t triangles = 0;
        for (std::uint32_t group = 0; group < groups; ++group) {
            triangles += scratch.group_starts[group];
            scratch.group_starts[group] = triangles - scratch.group_starts[group];
        }
        const Counter size = 3 * Counter{triangles};
        return {size > 0 ? atomic_add(ranges[count].count, size) : 0, size};
    }

    DEXCUT_HD void write_plain(const ActiveCell& cell, PlainLoop loop, ShadedVertex* out) const {
        ShadedVertex first{};
        ShadedVertex last{};
        DEXCUT_NO_UNROLL
        for (int i = 0; i < loop.size(); ++i) {
            const EdgeCrossing crossing = edge_crossings(stock, cell.cell, cell.corners, loop.edge(i)).first;
            const ShadedVertex next =
                frame(cell.cell.corner() + place_on_edge(cell.cell, loop.edge(i), crossing.offset), crossing.normal);
            if (i >= 2) {
                *out++ = first;
                *out++ = last;
                *out++ = next;
            }
            first = i == 0 ? next : first;
            last = next;
        }
    }

    DEXCUT_HD void write_any(const ActiveCell& cell, ShadedVertex* out) const {
        CellContour contour;
        contour.build(stock, cell.cell, cell.corners, cell.thin);
        const CellOutline& outline = contour.outline();
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 3 * contour.size(); ++i) {
            const CellTriangle triangle = contour[i / 3];
            out[i] = frame(cell.cell.corner() + outline.place(triangle.slots[i % 3]),
                           outline.normal(triangle.source_at(i % 3)));
        }
    }
};

} // namespace dexcut
