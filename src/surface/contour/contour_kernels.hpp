// The kernels that contour blocks whose active cells have been numbered. One warp handles each group, which is up to 32
// active cells of one block. A first pass counts the vertices and triangles, and a second writes them as a mesh.
#pragma once

#include "geometry/face.hpp"
#include "surface/contour/cell_records.hpp"
#include "surface/contour/plain_cell.hpp"
#include "surface/contour/sample_kernels.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

struct alignas(8) MeshCounts {
    std::uint32_t vertices;
    std::uint32_t triangles;
};

struct Group {
    std::uint32_t block; ///< The block's index in the list.
    int first;           ///< The number of the group's first cell among the block's active cells.
    std::uint32_t lanes; ///< A bit for each lane that has a cell.
};

struct GroupCell {
    Int3 within; ///< The cell's position within its block.
    Cell cell;
    std::uint32_t corners;
    bool thin;
};

struct GroupList {
    BlockList list;
    const std::uint32_t* firsts; ///< The index of each block's first group, followed by the total.
    std::uint32_t count;
    MeshCounts* starts; ///< Each group's counts. TotalKernel turns them into offsets within the block.

    DEXCUT_HD Group operator[](std::size_t item) const {
        std::uint32_t block = 0;
        for (std::uint32_t past = list.count; past - block > 1;) {
            const std::uint32_t middle = (block + past) / 2;
            (firsts[middle] <= item ? block : past) = middle;
        }
        const int first = static_cast<int>(item - firsts[block]) * warp_lanes;
        return {block, first, bits_below(list.cells[block].count() - first)};
    }

    DEXCUT_HD GroupCell cell(Group group, int lane) const {
        const BlockCells& cells = list.cells[group.block];
        const Int3 within = cells[group.first + lane];
        return {within, list.blocks[group.block].cell(within), cells.corners(within), cells.thin(within)};
    }

    DEXCUT_HD void contour(const GroupCell& cell, CellContour& result) const {
        result.build(list.stock, cell.cell, cell.corners, cell.thin);
    }
};

/// Returns the slots that a cell owns. Within a block, each vertex belongs to the first cell that has it.
DEXCUT_HD std::uint64_t owned_slots(Int3 cell) {
    std::uint64_t owned = ~std::uint64_t{0};
    for (int axis = 0; axis < 3; ++axis) {
        const std::uint64_t in_low_square = std::uint64_t{0x33} << (8 * axis_after(axis, 2)) |
                                            std::uint64_t{0x0F} << (8 * axis_after(axis, 1)) |
                                            std::uint64_t{0x1F} << (edge_slots + 2 * axis * slots_per_square);
        owned &= cell[axis] > 0 ? ~in_low_square : owned;
    }
    return owned;
}

/// Says where a cell's vertices and triangles go among those of its group.
struct alignas(16) CellPlan {
    std::uint64_t owned;     ///< A bit for the slot of each vertex that the cell writes.
    std::uint16_t triangles; ///< The number of triangles in the group before this cell's.
    std::uint16_t vertices;
    /// If the cell is not plain, the loop's size is 0, and its other bits say where its CellRecord starts, in rows.
    PlainLoop loop;
};

struct SurveyKernel {
    static constexpr KernelTraits traits{.name = "survey",
                                         .purpose = "Counts the surface's vertices and triangles in each cell",
                                         .shape = KernelShape::warps,
                                         .default_block_size = 64};

    GroupList groups;
    CellPlan* plans; ///< One for each lane of each group.
    CellRecords records;

    DEXCUT_HD std::size_t size() const { return groups.count; }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        const Group group = groups[item];
        typename Warp::template Lanes<std::uint32_t> counts{};
        typename Warp::template Lanes<std::uint64_t> owned{};
        typename Warp::template Lanes<PlainLoop> loops{};
        warp.each_of(group.lanes, [&](int lane) {
            const GroupCell cell = groups.cell(group, lane);
            loops[lane] = cell.thin ? PlainLoop{} : PlainLoop::find(groups.list.stock, cell.cell, cell.corners);
            owned[lane] = loops[lane].slots() & owned_slots(cell.within);
            int triangles = loops[lane].size() - 2;
            if (loops[lane].size() == 0) {
                CellContour contour;
                groups.contour(cell, contour);
                owned[lane] = contour.outline().used() & owned_slots(cell.within);
                triangles = contour.size();
                loops[lane].bits = records.add(contour, owned[lane]);
            }
            counts[lane] = static_cast<std::uint32_t>(count_bits(owned[lane]) << 16 | triangles);
        });
        const std::uint32_t sums = warp.scan(counts);
        warp.each([&](int lane) {
            plans[item * warp_lanes + lane] = {owned[lane], static_cast<std::uint16_t>(counts[lane]),
                                               static_cast<std::uint16_t>(counts[lane] >> 16U), loops[lane]};
        });
        warp.once([&] { groups.starts[item] = {sums >> 16U, sums & 0xFFFFU}; });
    }
};

/// Turns the counts of each block's groups into offsets, with a prefix sum.
struct TotalKernel {
    static constexpr KernelTraits traits{.name = "total",
                                         .purpose = "Counts the vertices and triangles of each block",
                                         .shape = KernelShape::threads,
                                         .default_block_size = 128};

    GroupList groups;
    MeshCounts* totals; ///< One for each block.

    DEXCUT_HD std::size_t size() const { return groups.list.count; }

    DEXCUT_HD void operator()(std::size_t item) const {
        MeshCounts sum{};
        for (std::uint32_t group = groups.firsts[item]; group < groups.firsts[item + 1]; ++group) {
            const MeshCounts own = groups.starts[group];
            groups.starts[group] = sum;
            sum = {sum.vertices + own.vertices, sum.triangles + own.triangles};
        }
        totals[item] = sum;
    }
};

/// Writes each block as a separate patch (see surface/simplify/simplifier.hpp), so a vertex on the border between
/// blocks is written by each of them.
struct MeshKernel {
    static constexpr KernelTraits traits{.name = "mesh",
                                         .purpose = "Writes each block's surface as a mesh",
                                         .shape = KernelShape::warps,
                                         .default_block_size = 64};

    GroupList groups;
    const CellPlan* plans;
    CellRecords records;
    const MeshCounts* starts; ///< Each block's offsets in `vertices` and `triangles`.
    Int3* vertices;
    Face* triangles;

    DEXCUT_HD std::size_t size() const { return groups.count; }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        const Group group = groups[item];
        warp.each_of(group.lanes, [&](int lane) {
            const GroupCell cell = groups.cell(group, lane);
            const CellPlan plan = plans[item * warp_lanes + lane];
            Int3* vertex = vertices + starts[group.block].vertices + groups.starts[item].vertices + plan.vertices;
            Face* face = triangles + starts[group.block].triangles + groups.starts[item].triangles + plan.triangles;
            if (plan.loop.size() != 0) {
                write_plain(group.block, cell, plan, vertex, face);
            } else {
                write_any(group.block, cell, plan, vertex, face);
            }
        });
    }

  private:
    DEXCUT_HD void write_plain(std::uint32_t block, const GroupCell& cell, CellPlan plan, Int3* vertex,
                               Face* face) const {
        DEXCUT_NO_UNROLL
        for (auto left = static_cast<std::uint32_t>(plan.owned); left != 0; left &= left - 1) {
            const int edge = lowest_bit(left) / 2;
            const int offset = edge_crossings(groups.list.stock, cell.cell, cell.corners, edge).first.offset;
            *vertex++ = cell.cell.corner() + place_on_edge(cell.cell, edge, offset);
        }
        Face fan{};
        DEXCUT_NO_UNROLL
        for (int i = 0; i < plan.loop.size(); ++i) {
            const std::uint32_t number = find(block, cell.within, 2 * plan.loop.edge(i));
            fan = {i == 0 ? number : fan[0], fan[2], number};
            if (i >= 2) {
                *face++ = fan;
            }
        }
    }

    DEXCUT_HD void write_any(std::uint32_t block, const GroupCell& cell, CellPlan plan, Int3* vertex,
                             Face* face) const {
        const CellRecord record = records.at(plan.loop.bits);
        DEXCUT_NO_UNROLL
        for (int i = 0; i < count_bits(plan.owned); ++i) {
            vertex[i] = cell.cell.corner() + record.owned_place(i);
        }
        std::array<std::uint32_t, cell_slots> numbers;
        DEXCUT_NO_UNROLL
        for (std::uint64_t left = record.used(); left != 0; left &= left - 1) {
            numbers[lowest_bit(left)] = find(block, cell.within, lowest_bit(left));
        }
        DEXCUT_NO_UNROLL
        for (int i = 0; i < record.triangles(); ++i) {
            face[i] = {numbers[record.slot(i, 0)], numbers[record.slot(i, 1)], numbers[record.slot(i, 2)]};
        }
    }

    /// Returns the index of a vertex within its block.
    DEXCUT_HD std::uint32_t find(std::uint32_t block, Int3 cell, int slot) const {
        const std::uint32_t squares = squares_of(slot);
        const int along = slot / 8;
        const bool crossing = slot < edge_slots;
        for (int axis = 0; axis < 3; ++axis) {
            if (has_bit(squares, 2 * axis) && cell[axis] > 0) {
                --cell.at(axis);
                slot += crossing ? (axis == axis_after(along, 1) ? 2 : 4) : slots_per_square;
            }
        }
        const std::size_t owner =
            std::size_t{groups.firsts[block]} * warp_lanes + groups.list.cells[block].number(cell);
        const CellPlan plan = plans[owner];
        return groups.starts[owner / warp_lanes].vertices + plan.vertices +
               static_cast<std::uint32_t>(count_bits(plan.owned & ((std::uint64_t{1} << slot) - 1)));
    }
};

} // namespace dexcut
