// A batch of strokes in program order, in runs under three levels of bounds that each cover 32 of the level below.
//
// A tool path is continuous, so strokes that follow one another lie close together. That makes this tree as good as
// a list of strokes for each brick, with no sorting and no memory for the lists, and a walk meets strokes in order.
#pragma once

#include "core/tally.hpp"
#include "core/team.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

constexpr int tree_levels = 3;
constexpr std::uint32_t max_batch_runs = 1U << 15U;
constexpr std::uint32_t max_batch_strokes = max_batch_runs * team_lanes;
/// Of one cutter.
constexpr std::uint32_t max_pieces = 1U << 11U;

/// Up to 32 strokes of one cutter, as arrays over them.
struct alignas(128) StrokeRun {
    template <class T> using Column = std::array<T, team_lanes>;

    std::array<Column<std::int32_t>, 3> from;
    std::array<Column<float>, 3> travel;
    Column<float> length;
    Column<float> inverse_length;
    Column<float> inverse_distance;
    Column<std::uint32_t> move;
    int count; ///< The rest stand still at the origin.
    std::uint32_t first_piece;
    std::uint32_t pieces;
    RoleEnds roles;

    DEXCUT_HD Stroke operator[](int i) const {
        return {{from[0][i], from[1][i], from[2][i]},
                move[i],
                {travel[0][i], travel[1][i], travel[2][i]},
                length[i],
                inverse_length[i],
                inverse_distance[i]};
    }
};

struct StrokeTree {
    const StrokeRun* runs;
    const Piece* pieces;
    std::array<const Region*, tree_levels> bounds; ///< From those of the runs up.
    std::array<std::uint32_t, tree_levels> bound_counts;
    /// Of the parts that are wider than the flutes, or null. One box around a holder and its tip would rule little out.
    std::array<const Region*, tree_levels> wide_bounds;

    /// Calls `visit(run)`, in order, with the number of each run whose bounds meet `region`. It may shrink the
    /// region, and ends the walk by returning false.
    template <int Level = tree_levels - 1, class Team, class Visit>
    DEXCUT_HD bool walk(Team team, const Region& region, Visit&& visit, std::uint32_t first = 0) const {
        std::uint32_t met = team.ballot([&](int lane) {
            const std::uint32_t node = first + static_cast<std::uint32_t>(lane);
            return node < bound_counts[Level] &&
                   (bounds[Level][node].meets(region) ||
                    (wide_bounds[Level] != nullptr && wide_bounds[Level][node].meets(region)));
        });
        for (; met != 0; met &= met - 1) {
            const std::uint32_t node = first + static_cast<std::uint32_t>(lowest_bit(met));
            if constexpr (Level == 0) {
                if (!visit(node)) {
                    return false;
                }
            } else if (!walk<Level - 1>(team, region, visit, node * team_lanes)) {
                return false;
            }
        }
        return true;
    }
};

} // namespace dexcut
