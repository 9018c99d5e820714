// The fast path for plain cells, which have one loop of crossings and no crease. Nearly all cells are plain. Their
// triangles depend only on which corners are in material, and are the same as those that CellContour would make.
#pragma once

#include "surface/contour/cell_parts.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace dexcut {

/// The edges that a loop crosses, in order. Its triangles are a fan around the first crossing.
struct PlainLoop {
    std::uint32_t
        bits; ///< Four bits for each edge, with the count from bit 28 up. The count is 0 if the cell is not plain.

    DEXCUT_HD constexpr int size() const { return static_cast<int>(bits >> 28U); }
    DEXCUT_HD constexpr int edge(int i) const { return static_cast<int>(bits >> (4 * i) & 15U); }

    /// Returns the loop of a cell with these corners in material, assuming that no edge is crossed twice and that there
    /// is no crease.
    static constexpr PlainLoop of(std::uint32_t corners) {
        const std::uint32_t parted = crossed_edges(corners);
        std::array<int, 12> next{};
        for (int square = 0; square < 6; ++square) {
            std::array<int, 4> crossed{};
            int count = 0;
            for (int i = 0; i < 4; ++i) {
                crossed[count] = edge_round(square, i);
                count += static_cast<int>(parted >> crossed[count] & 1U);
            }
            if (count == 4) {
                return {};
            }
            const bool odd_enter = (corners >> (square % 2 << square / 2) & 1U) != 0;
            const int from = odd_enter == runs_forward(square) ? 1 : 0;
            next[crossed[from]] = count == 2 ? crossed[1 - from] : next[crossed[from]];
        }
        const int size = std::popcount(parted);
        for (int apex = std::countr_zero(parted), turns = 0; turns < size; apex = next[apex], ++turns) {
            PlainLoop loop{static_cast<std::uint32_t>(size) << 28U};
            std::uint32_t met = 0;
            std::uint32_t diagonals = 0;
            for (int edge = apex, i = 0; i < size && i < 7; edge = next[edge], ++i) {
                loop.bits |= static_cast<std::uint32_t>(edge) << (4 * i);
                met |= 1U << edge;
                diagonals |= i >= 2 && i + 1 < size ? squares_of(2 * edge) : 0;
            }
            if (met == parted && (diagonals & squares_of(2 * apex)) == 0) {
                return loop;
            }
        }
        return {};
    }

    /// Looks up what `of` returns.
    static DEXCUT_HD PlainLoop listed(std::uint32_t corners) {
        static constexpr std::array<PlainLoop, 256> loops = [] {
            std::array<PlainLoop, 256> all{};
            for (std::uint32_t i = 0; i < all.size(); ++i) {
                all[i] = of(i);
            }
            return all;
        }();
        return loops[corners];
    }

    /// Looks up a cell's loop, and reads its crossings to check that none forms a crease with the next. Returns an
    /// empty loop if the cell is not plain.
    static DEXCUT_HD PlainLoop find(const StockView& stock, Cell cell, std::uint32_t corners) {

        const PlainLoop loop = listed(corners);
        Tangency first{};
        Tangency last{};
        bool plain = true;
        DEXCUT_NO_UNROLL
        for (int i = 0; i < loop.size(); ++i) {
            const EdgeCrossings found = edge_crossings(stock, cell, corners, loop.edge(i));

            const Tangency next{found.first.normal, found.first.move, found.guessed};
            first = i == 0 ? next : first;
            plain = plain && (i == 0 || !creased(last, next, cell.stride));
            last = next;
        }
        return plain && !creased(last, first, cell.stride) ? loop : PlainLoop{};
    }

    /// Returns a bit for the slot of each vertex.
    DEXCUT_HD std::uint32_t slots() const {
        std::uint32_t used = 0;
        for (int i = 0; i < size(); ++i) {
            used |= 1U << (2 * edge(i));
        }
        return used;
    }
};

} // namespace dexcut
