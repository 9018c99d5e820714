// Applies a column's spans to one row of one tile: first a survey that writes nothing, then the changes, in place.
//
// Nearly every ray has at most one end of the stock and one of the solid in a tile. Which of the two stays then follows
// from a few bits, for all 32 rays at once. The other rays are hard, and take `merge_ray`.
#pragma once

#include "core/sweeping/merge_ray.hpp"

#include <cstdint>

namespace dexcut {

/// The first five have a bit for each ray.
struct RowPlan {
    std::uint32_t before; ///< It enters the tile in material.
    std::uint32_t after;
    std::uint32_t placed;  ///< The solid's end becomes its only one.
    std::uint32_t cleared; ///< It loses all its ends.
    std::uint32_t hard;
    std::uint32_t layers : 30; ///< The most ends that a ray is left with.
    std::uint32_t changed : 1;
    std::uint32_t overtakes : 1;
};

struct RowMerger {
    const Column& column;
    const Overflow& overflow;
    bool adding;
    std::uint32_t move;
    const Page* old; ///< The tile's chain, which may be null.
    int base;        ///< The depth at which the tile starts.
    int row;

    template <class Team> DEXCUT_HD RowPlan survey(Team team, std::uint32_t before) const {
        typename Team::template Lanes<std::uint32_t> nearest; // The first mark from the tile's start on.
        typename Team::template Lanes<std::uint32_t> tally;   // The ends before the tile, + 16 for each within it.
        team.each_alone([&](int lane) {
            nearest[lane] = 2 * no_end;
            tally[lane] = 0;
        });
        DEXCUT_NO_UNROLL
        for (std::uint32_t layer = 0; layer < column.row_layers[row]; ++layer) {
            team.each_alone([&](int lane) {
                const Mark mark = column.marks[layer][ray(lane)];
                const std::uint32_t past = static_cast<std::uint32_t>(mark) - 2 * static_cast<std::uint32_t>(base);
                tally[lane] += pick(mark < 2 * base, 1U, 0U) + pick(past < 2 * brick_steps, 16U, 0U);
                nearest[lane] = lesser(nearest[lane], pick(past < 2 * brick_steps, past, ~0U));
            });
        }
        const std::uint32_t in_solid = team.ballot_alone([&](int lane) { return (tally[lane] & 1U) != 0; });
        const std::uint32_t has_new = team.ballot_alone([&](int lane) { return tally[lane] >= 16; });
        std::uint32_t hard = column.long_rays[row] | team.ballot_alone([&](int lane) { return tally[lane] >= 32; });

        // Adding is subtracting from the air.
        const std::uint32_t flip = adding ? ~0U : 0U;
        const std::uint32_t in_stock = before ^ flip;
        std::uint32_t has_old = 0;
        std::uint32_t old_first = 0;
        std::uint32_t new_first = has_new;
        if (old != nullptr) {
            const auto depth = [&](int lane) { return std::uint32_t{old->depth[ray(lane)]}; };
            has_old = with_end(team, *old);
            old_first = team.ballot_alone([&](int lane) { return depth(lane) < nearest[lane] / 2; });
            new_first = team.ballot_alone([&](int lane) { return depth(lane) > nearest[lane] / 2; });
        }
        const std::uint32_t tie = ~(old_first | new_first);
        const std::uint32_t kept =
            has_old & ((old_first & ~in_solid) | (new_first & in_solid) | (tie & (in_stock ^ in_solid)));
        const std::uint32_t placed = has_new & ((old_first & ~in_stock) | (new_first & in_stock));
        hard |= kept & placed;

        std::uint32_t layers = ((kept | placed) & ~hard) != 0 ? 1 : 0;
        DEXCUT_NO_UNROLL
        for (const Page* page = has_old != 0 ? old->next : nullptr; page != nullptr; page = page->next) {
            const std::uint32_t deeper = with_end(team, *page);
            hard |= deeper & has_new;
            if ((deeper & kept & ~hard) == 0) {
                break;
            }
            ++layers;
        }
        // A ray that turned out hard may have been the only one to count a first layer.
        layers = ((kept | placed) & ~hard) != 0 ? layers : 0;

        RowPlan plan{
            before, (in_stock & ~in_solid) ^ flip, placed & ~hard, has_old & ~(kept | placed | hard), hard, 0, 0, 0};
        std::uint32_t seen = (plan.placed | plan.cleared | ((before ^ plan.after) & ~hard)) != 0 ? 1 : 0;
        if (hard != 0) {
            std::uint32_t inside = 0;
            team.each_of(hard, [&](int lane) {
                const MergedRay merged = merge(before, lane, [](const End&) {});
                layers = greater(layers, merged.ends);
                inside |= (merged.inside ? 1U : 0U) << lane;
                seen |= (merged.changed ? 1U : 0U) | (merged.overtakes ? 2U : 0U);
            });
            layers = team.max(layers);
            seen = team.bit_or(seen);
            plan.after = (plan.after & ~hard) | team.bit_or(inside);
        }
        plan.layers = layers & 0x3FFFFFFFU;
        plan.changed = seen & 1U;
        plan.overtakes = seen >> 1U & 1U;
        return plan;
    }

    /// `out` is the old chain, perhaps made longer, or a new one. From `fresh` on its pages hold nothing yet.
    template <class Team> DEXCUT_HD void write(Team team, const RowPlan& plan, Page* out, Page* fresh) const {
        DEXCUT_NO_UNROLL
        for (Page* page = fresh; page != nullptr; page = page->next) {
            team.each_alone([&](int lane) { page->depth[ray(lane)] = no_end; });
        }
        const bool copies = old != nullptr && out != old;
        if (!copies) {
            team.each_of(plan.placed, [&](int lane) {
                std::uint32_t layer = 0;
                DEXCUT_NO_UNROLL
                while (column.marks[layer][ray(lane)] < 2 * base) {
                    ++layer;
                }
                out->set(ray(lane), (column.marks[layer][ray(lane)] >> 1) - base, column.normals[layer][ray(lane)],
                         move);
            });
            DEXCUT_NO_UNROLL
            for (Page* page = plan.cleared != 0 ? out : fresh; page != fresh; page = page->next) {
                team.each_of(plan.cleared, [&](int lane) { page->depth[ray(lane)] = no_end; });
            }
        }
        team.each_of(copies ? ~0U : plan.hard, [&](int lane) {
            Page* page = out;
            merge(plan.before, lane, [&](const End& end) {
                page->set(ray(lane), end.depth, end.normal, end.move);
                page = page->next;
            });
            DEXCUT_NO_UNROLL
            for (; depth_in(page, ray(lane)) != no_end; page = page->next) {
                page->depth[ray(lane)] = no_end;
            }
        });
    }

  private:
    DEXCUT_HD int ray(int lane) const { return row * team_lanes + lane; }

    template <class Team> DEXCUT_HD std::uint32_t with_end(Team team, const Page& page) const {
        return team.ballot_alone([&](int lane) { return page.depth[ray(lane)] != no_end; });
    }

    template <class Emit> DEXCUT_HD MergedRay merge(std::uint32_t before, int lane, Emit emit) const {
        return merge_ray(adding, has_bit(before, lane), EndCursor(old, ray(lane)),
                         SpanCursor(Spans(column, overflow, ray(lane)), base), move, emit);
    }
};

} // namespace dexcut
