// Traces a cell's outline, which is the set of closed loops in which the surface meets the cell's six squares.
#pragma once

#include "surface/contour/cell_parts.hpp"
#include "surface/contour/square.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// Only the entries of the slots in use are initialised.
class CellOutline {
  public:
    /// `corners` has a bit for each corner in material, as from `BlockCells::corners`. An edge can be crossed twice
    /// only if `thin` is set.
    DEXCUT_HD void trace(const StockView& stock, Cell cell, std::uint32_t corners, bool thin) {
        used_ = 0;
        guessed_ = 0;
        bent_count_ = 0;
        DEXCUT_NO_UNROLL
        for (std::uint32_t edges = thin ? bits_below(12) : crossed_edges(corners); edges != 0; edges &= edges - 1) {
            cross_edge(stock, cell, corners, lowest_bit(edges));
        }
        DEXCUT_NO_UNROLL
        for (int square = 0; square < 6; ++square) {
            join_square(stock, cell, corners, square);
        }
        // Bends are done last, so that the lanes of a warp reach this slow part together.
        DEXCUT_NO_UNROLL
        for (int i = 0; i < bent_count_; ++i) {
            bend(stock, cell, bent_[i]);
        }
    }

    /// Returns whether any crossing was inferred from ends outside the cell.
    DEXCUT_HD bool has_inferred() const { return (guessed_ & inferred_bit) != 0; }
    /// Returns a bit for each slot that is in use.
    DEXCUT_HD std::uint64_t used() const { return used_; }
    /// Returns a vertex's position, in steps from the cell's corner.
    DEXCUT_HD Int3 place(int slot) const { return {places_[slot][0], places_[slot][1], places_[slot][2]}; }
    /// Returns the next vertex of the loop, which runs anticlockwise as seen from the air.
    DEXCUT_HD int next(int slot) const { return next_[slot]; }
    /// Returns the source (see surface/contour/cell_parts.hpp) of the surface between this vertex and the next.
    DEXCUT_HD int source_after(int slot) const { return slot < edge_slots ? slot : after_[slot - edge_slots]; }
    DEXCUT_HD std::uint32_t normal(int source) const { return normals_[source]; }
    DEXCUT_HD std::uint32_t move(int source) const { return moves_[source]; }

    DEXCUT_HD void put(int slot, Int3 at) {
        used_ |= std::uint64_t{1} << slot;
        places_[slot] = {at.x, at.y, at.z};
    }

  private:
    static constexpr std::uint32_t inferred_bit = 1U << 31U; ///< It is kept in `guessed_`, above the slots' bits.

    /// A line that joins two crossings in a square. Going from `from` to `to`, it has material on its right as seen
    /// from the positive end of the square's axis.
    struct alignas(4) Line {
        std::uint8_t square;
        std::uint8_t number; ///< Its index among the square's lines.
        std::uint8_t from;
        std::uint8_t to;
    };

    DEXCUT_HD void cross_edge(const StockView& stock, Cell cell, std::uint32_t corners, int edge) {
        const EdgeCrossings found = edge_crossings(stock, cell, corners, edge);
        guessed_ |= (found.guessed ? 1U << (2 * edge) : 0) | (found.inferred ? inferred_bit : 0);
        for (int i = 0; i < found.count; ++i) {
            const EdgeCrossing crossing = i == 0 ? found.first : found.second;
            put(2 * edge + i, place_on_edge(cell, edge, crossing.offset));
            normals_[2 * edge + i] = crossing.normal;
            moves_[2 * edge + i] = crossing.move;
        }
    }

    /// The crossings around a square's border, anticlockwise as seen from the positive end of its axis.
    struct BorderCrossings {
        std::uint64_t slots = 0; ///< One byte for each crossing.
        int count = 0;
        bool odd_enter = false; ///< Whether the border enters material at the odd crossings.

        DEXCUT_HD int operator[](int i) const { return static_cast<int>(slots >> (8 * i) & 0xFFU); }

        /// Line `i` of a pairing runs from a crossing where the border enters material to one where it leaves.
        DEXCUT_HD int from(std::uint32_t pairs, int i) const { return end(pairs, i, odd_enter); }
        DEXCUT_HD int to(std::uint32_t pairs, int i) const { return end(pairs, i, !odd_enter); }
        DEXCUT_HD int end(std::uint32_t pairs, int i, bool odd) const {
            return (*this)[odd ? static_cast<int>(pairs >> (4 * i) & 0xFU) : 2 * i];
        }

        DEXCUT_HD void add(std::uint64_t used, int edge, int direction) {
            for (int i = 0; i < 2; ++i) {
                const int slot = 2 * edge + (direction > 0 ? i : 1 - i);
                if ((used >> slot & 1U) != 0) {
                    slots |= static_cast<std::uint64_t>(slot) << (8 * count++);
                }
            }
        }
    };

    DEXCUT_HD void join_square(const StockView& stock, Cell cell, std::uint32_t corners, int number) {
        BorderCrossings round;
        DEXCUT_UNROLL
        for (int i = 0; i < 4; ++i) {
            round.add(used_, edge_round(number, i), i < 2 ? 1 : -1);
        }
        round.odd_enter = has_bit(corners, number % 2 << number / 2);
        if (round.count == 0) {
            return;
        }
        const std::uint32_t pairs = round.count == 2 ? 1 : best_pairing(stock, cell, number, round);
        DEXCUT_NO_UNROLL
        for (int i = 0; i < round.count / 2; ++i) {
            const int from = round.from(pairs, i);
            const int to = round.to(pairs, i);
            next_[runs_forward(number) ? from : to] = narrow(runs_forward(number) ? to : from);
            if (from / 2 == to / 2 || creased(tangency(from), tangency(to), cell.stride)) {
                bent_[bent_count_++] = {narrow(number), narrow(i), narrow(from), narrow(to)};
            }
        }
    }

    DEXCUT_HD_CALL std::uint32_t best_pairing(const StockView& stock, Cell cell, int number,
                                              BorderCrossings round) const {
        const Square square(stock, cell.moved(square_shift(number)), number / 2);
        const Int3 base = square_shift(number) * cell.side();
        const auto tangent = [&](int slot) { return square.tangent(place(slot) - base, normals_[slot]); };
        std::uint32_t best = 0;
        float least = 0;
        DEXCUT_NO_UNROLL
        for (int way = 0; pairing(round.count, way) != 0; ++way) {
            const std::uint32_t pairs = pairing(round.count, way);
            float misfit = 0;
            DEXCUT_NO_UNROLL
            for (int i = 0; i < round.count / 2; ++i) {
                misfit += square.misfit(tangent(round.from(pairs, i)), tangent(round.to(pairs, i)));
            }
            if (way == 0 || misfit < least) {
                best = pairs;
                least = misfit;
            }
        }
        return best;
    }

    DEXCUT_HD Tangency tangency(int slot) const { return {normals_[slot], moves_[slot], has_bit(guessed_, slot)}; }

    DEXCUT_HD_CALL void bend(const StockView& stock, Cell cell, Line line) {
        const Square square(stock, cell.moved(square_shift(line.square)), line.square / 2);
        const Int3 base = square_shift(line.square) * cell.side();
        const int slots = edge_slots + line.square * slots_per_square;
        const int spare = slots + slots_per_square - 1;
        const Bend found = square.bend(square.tangent(place(line.from) - base, normals_[line.from]),
                                       square.tangent(place(line.to) - base, normals_[line.to]),
                                       line.from / 2 == line.to / 2, (used_ >> spare & 1U) == 0);
        const bool forward = runs_forward(line.square);
        const int end = forward ? line.to : line.from;
        int last = forward ? line.from : line.to;
        DEXCUT_NO_UNROLL
        for (int i = 0; i < found.count; ++i) {
            put_apart(i == 0 ? slots + line.number : spare, line.square,
                      base + square.snap(i == 0 ? found.first : found.second));
        }
        for (int i = 0; i < found.count; ++i) {
            const int slot = (forward ? i : found.count - 1 - i) == 0 ? slots + line.number : spare;
            next_[last] = narrow(slot);
            after_[slot - edge_slots] = narrow(i + 1 < found.count ? edge_slots + line.square : end);
            last = slot;
        }
        next_[last] = narrow(end);
        if (found.count == 2) {
            normals_[edge_slots + line.square] = found.normal;
            moves_[edge_slots + line.square] =
                found.move != unknown_move ? found.move : lesser(moves_[line.from], moves_[line.to]);
        }
    }

    /// Places a vertex, nudging it away from the square's other bends. Patches are welded by position, so no two points
    /// of a square may coincide.
    DEXCUT_HD void put_apart(int slot, int square, Int3 at) {
        const int first = edge_slots + square * slots_per_square;
        const int axis = axis_after(square / 2, 1);
        const Int3 step = from_axis(axis, at[axis] < half_cell ? vertex_margin : -vertex_margin, 0, 0);
        DEXCUT_NO_UNROLL
        for (int other = first; other < first + slots_per_square; ++other) {
            if ((used_ >> other & 1U) != 0 && largest(absolute(place(other) - at)) < vertex_margin / 2) {
                at = at + step;
                other = first - 1;
            }
        }
        put(slot, at);
    }

    std::uint64_t used_;
    std::uint32_t guessed_;
    int bent_count_;
    std::array<Line, edge_slots> bent_;
    std::array<std::array<int, 3>, cell_slots> places_;
    std::array<std::uint32_t, cell_sources> normals_;
    std::array<std::uint32_t, cell_sources> moves_;
    std::array<std::uint8_t, first_inner_slot> next_;
    std::array<std::uint8_t, first_inner_slot - edge_slots> after_;
};

} // namespace dexcut
