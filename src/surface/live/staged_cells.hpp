// Contours the active cells of one block into a thread block's scratch memory. The number of their triangles is then
// known before any is written, and a warp can write consecutive vertices.
#pragma once

#include "surface/contour/plain_cell.hpp"
#include "surface/live/vertex_table.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// Call `find_cells`, then `stage_cells`, and then `number_triangles`. A group is 32 consecutive cells.
class StagedCells {
  public:
    template <class ThreadBlock> DEXCUT_HD void find_cells(ThreadBlock threads, const StockView& stock, Block block) {
        cells_.clear(threads);
        vertices_.clear(threads);
        threads.each(1, [&](std::uint32_t) { fan_corners_ = inferred_ = put_off_count_ = 0; });
        threads.sync();
        threads.each(static_cast<std::uint32_t>(stock.grid.fields() * BlockCells::rays), [&](std::uint32_t i) {
            const int axis = stock.grid.first_axis + static_cast<int>(i) / BlockCells::rays;
            const int ray = static_cast<int>(i) % BlockCells::rays;
            cells_.sample_ray(stock, block, axis, ray, [&](const EndInPage& end, int edge, int offset) {
                vertices_.add_end(block, axis, ray, end, edge, offset);
            });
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
                             if (!stage_plain(block, cell)) {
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
                if (is_staged(cell)) {
                    visit(start + own, staged_corner(block, cell, own - 3U * cell_starts_[cell]));
                }
            });
        }
        warp.each_of(bits_below(cells_.count() - first), [&](int lane) {
            if (!is_staged(first + lane)) {
                CellContour contour;
                contour_cell(stock, block, first + lane, contour);
                DEXCUT_NO_UNROLL
                for (int i = 0; i < 3 * contour.size(); ++i) {
                    visit(start + 3U * cell_starts_[first + lane] + static_cast<std::uint32_t>(i),
                          VertexTable::placed(block, cells_[first + lane], corner_of(contour, i)));
                }
            }
        });
    }

  private:
    static constexpr int most_cells = block_cells * block_cells * block_cells;
    /// The cells for which there is no room are contoured twice.
    static constexpr int most_staged_cells = 1024;
    static constexpr std::uint32_t most_fan_corners = 3072;
    static constexpr int cells_a_round = 640;
    static constexpr std::uint16_t fan_flag = 1U << 15U;

    static DEXCUT_HD ContourCorner corner_of(const CellContour& contour, int number) {
        const CellTriangle triangle = contour[number / 3];
        return {contour.outline().place(triangle.slots[number % 3]),
                contour.outline().normal(triangle.source_at(number % 3))};
    }

    DEXCUT_HD bool is_staged(int cell) const { return cell < most_staged_cells && firsts_[cell] != VertexTable::none; }

    DEXCUT_HD ContourCorner staged_corner(Block block, int cell, std::uint32_t number) const {
        const std::uint32_t first = firsts_[cell];
        const std::uint32_t in_fan = number % 3 == 0 ? 0 : number / 3 + number % 3;
        return vertices_.corner(block, first >= fan_flag ? fans_[first - fan_flag + in_fan] : first + number);
    }

    DEXCUT_HD void contour_cell(const StockView& stock, Block block, int number, CellContour& contour) const {
        const Int3 within = cells_[number];
        contour.build(stock, {block.cell(within).node, 1 << block.level, false}, cells_.corners(within),
                      cells_.thin(within));
    }

    // These two put the number of the cell's triangles into `cell_starts_`.
    /// Returns false if the cell is not plain, or if any of its crossings is not in the table.
    DEXCUT_HD bool stage_plain(Block block, int number) {
        const Int3 within = cells_[number];
        const std::uint32_t corners = cells_.corners(within);
        const PlainLoop loop = PlainLoop::listed(corners);
        const auto size = static_cast<std::uint32_t>(loop.size());
        if (size == 0 || cells_.thin(within) || number >= most_staged_cells) {
            return false;
        }
        const std::uint32_t first = atomic_add(fan_corners_, size);
        if (first + size > most_fan_corners) {
            return false;
        }
        const auto is_creased = [&](std::uint32_t one, std::uint32_t other) {
            return creased(vertices_.tangency(fans_[first + one]), vertices_.tangency(fans_[first + other]),
                           1 << block.level);
        };
        DEXCUT_NO_UNROLL
        for (std::uint32_t i = 0; i < size; ++i) {
            const int edge = loop.edge(static_cast<int>(i));
            const Int3 low = edge_start(edge);
            fans_[first + i] = vertices_.find_end(within + low, edge / 4, has_bit(corners, corner_bit(low)));
            if (fans_[first + i] == VertexTable::none || (i > 0 && is_creased(i - 1, i))) {
                return false;
            }
        }
        firsts_[number] = static_cast<std::uint16_t>(first | fan_flag);
        cell_starts_[number] = static_cast<std::uint16_t>(size - 2);
        return !is_creased(size - 1, 0);
    }

    DEXCUT_HD void stage_any(const StockView& stock, Block block, int number) {
        CellContour contour;
        contour_cell(stock, block, number, contour);
        cell_starts_[number] = static_cast<std::uint16_t>(contour.size());
        if (contour.outline().has_inferred()) {
            atomic_or(inferred_, 1U);
        }
        if (number < most_staged_cells) {
            const Int3 within = cells_[number];
            const std::uint16_t first = firsts_[number] = vertices_.reserve(3 * contour.size());
            DEXCUT_NO_UNROLL
            for (int i = 0; first != VertexTable::none && i < 3 * contour.size(); ++i) {
                vertices_.put(first + static_cast<std::uint32_t>(i), block, within, corner_of(contour, i));
            }
        }
    }

    BlockCells cells_;
    VertexTable vertices_;
    std::array<std::uint16_t, most_cells> cell_starts_; ///< The number of each cell's first triangle within its group.
    std::array<std::uint32_t, most_cells / warp_lanes + 1> group_starts_;
    /// With `fan_flag`, this is where a cell's one fan starts in `fans_`. Otherwise it is the first vertex of its
    /// separate triangles.
    std::array<std::uint16_t, most_staged_cells> firsts_;
    std::array<std::uint16_t, most_fan_corners> fans_;
    std::uint32_t fan_corners_;
    std::uint32_t inferred_;
    std::array<std::uint16_t, cells_a_round> put_off_;
    std::uint32_t put_off_count_;
};

} // namespace dexcut
