// Finds the bricks that a batch of strokes reaches. One that a single stroke covers is emptied at once, which
// disposes of nearly all that a finishing pass removes. The tiles of the others are queued.
//
// A checked batch must still know each stroke's share of a covered brick. Unless something feels for material there,
// the Z field stands in for all three, and its full tiles are queued as one tall one.
#pragma once

#include "core/kernel.hpp"
#include "core/queue.hpp"
#include "core/stock_view.hpp"
#include "core/stroke_tree.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

struct BinnedTile {
    TilePlace place;
    bool done;
    bool stands_in;
    std::uint8_t stack; ///< If not 0, this many full tiles from here up, which end as empty ones.
};

struct BinJob {
    static constexpr Kernel kernel = Kernel::bin;
    static constexpr Shape shape = Shape::teams;

    StrokeTree tree;
    StockView stock;
    Queue<BinnedTile> queue;
    Counters* counters;
    Int3 low;    ///< The first brick under the batch.
    Int3 stacks; ///< An item is a stack of 32 bricks along Z.
    bool checked;

    DEXCUT_HD std::size_t size() const {
        return static_cast<std::size_t>(stacks.x) * static_cast<std::size_t>(stacks.y) *
               static_cast<std::size_t>(stacks.z);
    }

    template <class Team> DEXCUT_HD void operator()(Team team, std::size_t item) const {
        const auto column = static_cast<int>(item / static_cast<std::size_t>(stacks.z));
        const auto level = static_cast<int>(item % static_cast<std::size_t>(stacks.z));
        const Int3 base = low + Int3{column % stacks.x, column / stacks.x, level * team_lanes};
        const Reach reach = survey(team, base);
        for (int axis = stock.grid.first_axis; axis < 3 && reach.touched != 0; ++axis) {
            const auto place = [&](int lane) {
                const Int3 brick = to_field(base + Int3{0, 0, lane}, axis);
                return tile_place(axis, brick.x, brick.y, brick.z);
            };
            const std::uint32_t standing_in = checked && axis == 2 ? reach.covered & reach.touched : 0;
            const std::uint32_t emptied = reach.covered & ~standing_in;
            const std::uint32_t stacked = standing_in == 0 ? 0 : team.ballot([&](int lane) {
                return has_bit(standing_in, lane) && stock.entry(place(lane)) == full_tile;
            });
            const std::uint32_t wanted = team.ballot([&](int lane) {
                if (!has_bit(reach.touched, lane) || stock.entry(place(lane)) == empty_tile) {
                    return false;
                }
                if (has_bit(emptied, lane)) {
                    stock.make_uniform(place(lane), empty_tile);
                }
                return !has_bit(emptied | (stacked & stacked << 1U), lane);
            });
            queue.append(team, counters->queued_tiles, wanted, [&](int lane) {
                return BinnedTile{place(lane), false, has_bit(standing_in, lane),
                                  static_cast<std::uint8_t>(lowest_bit(~(std::uint64_t{stacked} >> lane)))};
            });
        }
    }

  private:
    /// A bit for each brick of a stack.
    struct Reach {
        std::uint32_t touched = 0;
        std::uint32_t covered = 0;
        std::uint32_t felt = 0;
    };

    template <class Team> DEXCUT_HD Reach survey(Team team, Int3 base) const {
        const int bricks = lesser(stock.grid.bricks.z - base.z, team_lanes);
        // A tile also records the step before its first.
        const Region region{base * brick_steps - Int3{1, 1, 1}, (base + Int3{1, 1, bricks}) * brick_steps};
        const int floor = base.z * brick_steps;
        Reach reach;
        tree.walk(team, region, [&](std::uint32_t number) {
            const StrokeRun& run = tree.runs[number];
            team.each([&](int lane) {
                if (lane < run.count) {
                    add(reach, run, run[lane], region, floor);
                }
            });
            return true;
        });
        return {team.bit_or(reach.touched) & bits_below(bricks), team.bit_or(reach.covered) & ~team.bit_or(reach.felt)};
    }

    /// The number of the stack's bricks that start at or below `height`.
    static DEXCUT_HD int bricks_up_to(float height) {
        return static_cast<int>(clamped(height * (1.0F / brick_steps) + 1, 0.0F, team_lanes + 1.0F));
    }

    DEXCUT_HD void add(Reach& reach, const StrokeRun& run, const Stroke& stroke, const Region& region,
                       int floor) const {
        const float near = std::sqrt(Approach::of(stroke, region).near_square);
        // Covering is judged with the cutter at one moment: when it is nearest the stack.
        const Float3 centre = (stroke.local(region.low) + stroke.local(region.high)) * 0.5F;
        const float t = clamped((centre.x * stroke.travel.x + centre.y * stroke.travel.y) * stroke.inverse_length *
                                    stroke.inverse_length,
                                0.0F, 1.0F);
        const Float3 corner = absolute(centre - stroke.travel * t) + Float3{1, 1, 0} * (0.5F * brick_steps);
        const float far = std::sqrt(corner.x * corner.x + corner.y * corner.y);
        const auto tip = static_cast<float>(stroke.from.z - floor);
        const float then = tip + stroke.travel.z * t;

        float covered_from = 0;
        bool continues = false; // The piece below covered the stack up to its top.
        for (std::uint32_t i = 0; i < run.pieces; ++i) {
            const Piece piece = tree.pieces[run.first_piece + i];
            const float slack = piece.slack() + magnitude(tip) * 0x1p-20F;
            const bool cuts = run.roles.of(i) == Role::flutes;
            if (near - slack <= piece.wide()) {
                const Heights heights = within(piece, near - slack);
                const std::uint32_t touched =
                    bits_below(bricks_up_to(tip + heights.top + greater(stroke.travel.z, 0.0F) + slack)) &
                    ~bits_below(bricks_up_to(tip + heights.bottom + lesser(stroke.travel.z, 0.0F) - slack) - 1);
                reach.touched |= touched;
                reach.felt |= cuts ? 0 : touched;
            }
            const bool covers = cuts && far + slack <= piece.wide();
            const Heights heights = covers ? within(piece, far + slack) : Heights{};
            if (covers) {
                covered_from = continues && heights.bottom == piece.bottom ? covered_from : heights.bottom;
                reach.covered |= bits_below(bricks_up_to(then + heights.top - slack) - 1) &
                                 ~bits_below(bricks_up_to(then + covered_from + slack));
            }
            continues = covers && heights.top == piece.top;
        }
    }

    struct Heights {
        float bottom;
        float top;
    };

    /// Where the piece is at least `radius` wide.
    static DEXCUT_HD Heights within(const Piece& piece, float radius) {
        const float recess = piece.recess(radius, piece.form());
        return piece.widens() ? Heights{piece.bottom + recess, piece.top} : Heights{piece.bottom, piece.top - recess};
    }
};

} // namespace dexcut
