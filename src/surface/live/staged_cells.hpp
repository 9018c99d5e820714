// Contours the active cells of one block into a thread block's scratch memory. The number of their triangles is then
// known before any is written, and a warp can write consecutive vertices.
#pragma once

#include "surface/contour/block_cells.hpp"
#include "surface/contour/plain_cell.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// A corner of a triangle.
struct ContourCorner {
    Int3 steps;
    std::uint32_t normal;
};

/// Call `find_cells`, then `stage_cells`, and then `number_triangles`. A group is 32 consecutive cells.
class StagedCells {
  public:
    template <class ThreadBlock> DEXCUT_HD void find_cells(ThreadBlock threads, const StockView& stock, Block block) {
        cells_.clear(threads);
        threads.each(1, [&](std::uint32_t) { pooled_ = inferred_ = put_off_count_ = 0; });
        threads.sync();
        threads.each(static_cast<std::uint32_t>(stock.grid.fields() * BlockCells::rays), [&](std::uint32_t i) {
            const auto ray = static_cast<int>(i);
            cells_.sample_ray(stock, block, stock.grid.first_axis + ray / BlockCells::rays, ray % BlockCells::rays);
        });
        threads.sync();
        threads.warps(1, [&](auto warp, std::uint32_t) { cells_.number_cells(warp); });
        threads.sync();
    }

    DEXCUT_HD std::uint32_t groups() const { return static_cast<std::uint32_t>(divide_up(cells_.count(), warp_lanes)); }

    /// The few cells that are not plain take far longer. They are put off and done side by side, so that they hold up
    /// few warps.
    template <class ThreadBlock> DEXCUT_HD void stage_cells(ThreadBlock threads, const StockView& stock, Block block) {
        for (int first = 0; first < cells_.count(); first += cells_a_round) {
            threads.each(static_cast<std::uint32_t>(lesser(cells_.count() - first, cells_a_round)),
                         [&](std::uint32_t i) {
                             const int cell = first + static_cast<int>(i);
                             if (!stage_plain(stock, block, cell)) {
                                 put_off_[atomic_add(put_off_count_, 1U)] = static_cast<std::uint16_t>(cell);
                             }
                         });
            threads.sync();
            threads.each(put_off_count_, [&](std::uint32_t i) { stage_any(stock, block, put_off_[i]); });
            threads.sync();
            threads.each(1, [&](std::uint32_t) { put_off_count_ = 0; });
            threads.sync();
        }
        threads.warps(groups(), [&](auto warp, std::uint32_t group) {
            const int first = static_cast<int>(group) * warp_lanes;
            typename decltype(warp)::template Lanes<std::uint32_t> counts{};
            warp.each_of(bits_below(cells_.count() - first),
                         [&](int lane) { counts[lane] = cell_starts_[first + lane]; });
            const std::uint32_t sum = warp.scan(counts);
            warp.each([&](int lane) { cell_starts_[first + lane] = static_cast<std::uint16_t>(counts[lane]); });
            warp.once([&] { group_starts_[group + 1] = sum; });
        });
        threads.sync();
    }

    /// Returns the number of triangles. Only one thread may call it.
    DEXCUT_HD std::uint32_t number_triangles() {
        group_starts_[0] = 0;
        for (std::uint32_t group = 0; group < groups(); ++group) {
            group_starts_[group + 1] += group_starts_[group];
        }
        return group_starts_[groups()];
    }

    /// Returns whether the triangles depend on ends outside the block.
    DEXCUT_HD bool has_inferred() const { return inferred_ != 0; }

    /// Calls `visit(number, corner)` for each corner of a group's triangles. They are numbered through the block.
    template <class Warp, class Visit>
    DEXCUT_HD void each_corner(Warp warp, const StockView& stock, Block block, std::uint32_t group, Visit visit) const {
        const int first = static_cast<int>(group) * warp_lanes;
        const std::uint32_t start = 3 * group_starts_[group];
        const std::uint32_t count = 3 * group_starts_[group + 1] - start;
        for (std::uint32_t row = 0; row < count; row += warp_lanes) {
            warp.each_of(bits_below(static_cast<int>(count - row)), [&](int lane) {
                const std::uint32_t own = row + static_cast<std::uint32_t>(lane);
                int cell = first;
                DEXCUT_UNROLL
                for (int step = warp_lanes / 2; step > 0; step /= 2) {
                    cell += cell_starts_[cell + step] <= own / 3 ? step : 0;
                }
                if (is_pooled(cell)) {
                    visit(start + own, pooled_corner(block, cell, own - 3U * cell_starts_[cell]));
                }
            });
        }
        warp.each_of(bits_below(cells_.count() - first), [&](int lane) {
            if (!is_pooled(first + lane)) {
                CellContour contour;
                const Cell cell = contour_cell(stock, block, first + lane, contour);
                DEXCUT_NO_UNROLL
                for (int i = 0; i < 3 * contour.size(); ++i) {
                    visit(start + 3U * cell_starts_[first + lane] + static_cast<std::uint32_t>(i),
                          unpacked(block, packed(cell, corner_of(contour, i), cells_[first + lane])));
                }
            }
        });
    }

  private:
    static constexpr int most_cells = block_cells * block_cells * block_cells;
    /// The pool suits all but the most intricate blocks. The cells that it has no room for are contoured twice.
    static constexpr std::uint32_t pool_size = 2560;
    static constexpr int most_pooled_cells = 1024;
    static constexpr int cells_a_round = 1024;
    static constexpr std::uint16_t fan_flag = 1U << 15U;
    static constexpr std::uint16_t not_pooled = fan_flag - 1;

    struct PackedCorner {
        std::array<std::int16_t, 3> place; ///< In steps times the cell's stride, from the cell's corner.
        std::uint16_t cell;                ///< Four bits for each of its coordinates in the block.
        std::uint32_t normal;
    };

    /// `corner` is relative to the cell.
    static DEXCUT_HD PackedCorner packed(Cell cell, ContourCorner corner, Int3 within) {
        const int level = lowest_bit(static_cast<std::uint32_t>(cell.stride));
        const auto scaled = [&](int steps) { return static_cast<std::int16_t>(steps >> level); };
        return {{scaled(corner.steps.x), scaled(corner.steps.y), scaled(corner.steps.z)},
                static_cast<std::uint16_t>(within.x | within.y << 4 | within.z << 8),
                corner.normal};
    }

    static DEXCUT_HD ContourCorner unpacked(Block block, PackedCorner own) {
        const Cell cell = block.cell({own.cell & 15, own.cell >> 4 & 15, own.cell >> 8});
        return {cell.corner() + Int3{own.place[0], own.place[1], own.place[2]} * cell.stride, own.normal};
    }

    static DEXCUT_HD ContourCorner corner_of(const CellContour& contour, int number) {
        const CellTriangle triangle = contour[number / 3];
        return {contour.outline().place(triangle.slots[number % 3]),
                contour.outline().normal(triangle.source_at(number % 3))};
    }

    DEXCUT_HD bool is_pooled(int cell) const { return cell < most_pooled_cells && pool_starts_[cell] != not_pooled; }

    DEXCUT_HD ContourCorner pooled_corner(Block block, int cell, std::uint32_t number) const {
        const std::uint32_t start = pool_starts_[cell];
        const std::uint32_t in_fan = number % 3 == 0 ? 0 : number / 3 + number % 3;
        return unpacked(block, pool_[start >= fan_flag ? start - fan_flag + in_fan : start + number]);
    }

    DEXCUT_HD Cell contour_cell(const StockView& stock, Block block, int number, CellContour& contour) const {
        const Int3 within = cells_[number];
        const Cell cell{block.cell(within).node, 1 << block.level, false};
        contour.build(stock, cell, cells_.corners(within), cells_.thin(within));
        return cell;
    }

    /// Returns where a cell's corners go, or null if there is no room.
    DEXCUT_HD PackedCorner* reserve(int cell, int corners, std::uint16_t flag) {
        if (cell >= most_pooled_cells) {
            return nullptr;
        }
        const std::uint32_t start = atomic_add(pooled_, static_cast<std::uint32_t>(corners));
        const bool fits = start + static_cast<std::uint32_t>(corners) <= pool_size;
        pool_starts_[cell] = fits ? static_cast<std::uint16_t>(start | flag) : not_pooled;
        return fits ? pool_.data() + start : nullptr;
    }

    // These two put the number of the cell's triangles into `cell_starts_`.
    /// Returns false if the cell is not plain.
    DEXCUT_HD bool stage_plain(const StockView& stock, Block block, int number) {
        const Int3 within = cells_[number];
        const std::uint32_t corners = cells_.corners(within);
        if (const Cell cell = block.cell(within); !cells_.thin(within)) {
            PackedCorner* out = reserve(number, PlainLoop::listed(corners).size(), fan_flag);
            const PlainLoop loop = PlainLoop::find(stock, cell, corners, [&](int edge, const EdgeCrossings& found) {
                if (out != nullptr) {
                    *out++ = packed(cell, {place_on_edge(cell, edge, found.first.offset), found.first.normal}, within);
                }
                if (found.inferred) {
                    atomic_or(inferred_, 1U);
                }
            });
            cell_starts_[number] = static_cast<std::uint16_t>(loop.size() - 2);
            return loop.size() != 0;
        }
        return false;
    }

    DEXCUT_HD void stage_any(const StockView& stock, Block block, int number) {
        const Int3 within = cells_[number];
        CellContour contour;
        const Cell cell = contour_cell(stock, block, number, contour);
        if (contour.outline().has_inferred()) {
            atomic_or(inferred_, 1U);
        }
        PackedCorner* const out = reserve(number, 3 * contour.size(), 0);
        DEXCUT_NO_UNROLL
        for (int i = 0; out != nullptr && i < 3 * contour.size(); ++i) {
            out[i] = packed(cell, corner_of(contour, i), within);
        }
        cell_starts_[number] = static_cast<std::uint16_t>(contour.size());
    }

    BlockCells cells_;
    std::array<std::uint16_t, most_cells> cell_starts_; ///< The number of each cell's first triangle within its group.
    std::array<std::uint32_t, most_cells / warp_lanes + 1> group_starts_;
    /// Where each cell's corners start in the pool. With `fan_flag` they form one fan, and otherwise separate
    /// triangles.
    std::array<std::uint16_t, most_pooled_cells> pool_starts_;
    std::array<PackedCorner, pool_size> pool_;
    std::uint32_t pooled_;
    std::uint32_t inferred_;
    std::array<std::uint16_t, cells_a_round> put_off_;
    std::uint32_t put_off_count_;
};

} // namespace dexcut
