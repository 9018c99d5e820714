// Applies a column's spans to one row of 32 rays in each of its tiles. A survey first plans the changes without writing
// anything, and a second pass then makes them in place.
//
// Within one tile, nearly every ray has at most one end from the stock and one from the solid. A few bit operations
// then decide which end stays, for all 32 rays at once. The other rays are called hard, and are merged one by one.
#pragma once

#include "cut/mesh_sweep/end_source.hpp"
#include "cut/mesh_sweep/merge_ray.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// The planned changes to one row. Every member but `summary` has a bit for each ray.
struct alignas(8) RowPlan {
    static constexpr std::uint32_t changes = 1;
    static constexpr std::uint32_t clobbers_input = 2;
    static constexpr std::uint32_t one_layer = 4;

    std::uint32_t placed;  ///< Rays on which the solid's end becomes the only end.
    std::uint32_t cleared; ///< Rays that lose all of their ends.
    std::uint32_t hard;
    std::uint32_t after; ///< Rays that are in material at the tile's start, after the merge.
    std::uint32_t before;
    /// The flags `changes` and `clobbers_input`, plus `one_layer` times the most ends that any ray is left with.
    std::uint32_t summary;
};

struct TilePlan {
    std::array<RowPlan, tile_rows> rows;
    Tile* tile; ///< After the survey, this is null if there is nothing to write.
    Page* old;  ///< The tile's chain of pages before the merge.
    Page* second;
    Page* out;   ///< The chain to write. It is `old`, unless that is null or cannot be written in place.
    Page* fresh; ///< The first newly allocated page in `out`.
    std::uint32_t layers;
    int depth;
    bool uniform; ///< Whether the tile becomes empty or full.
};

template <class Warp> class RowMerger {
  public:
    DEXCUT_HD RowMerger(Warp warp, const Column& column, const Overflow& overflow, bool adding, int row)
        : warp_(warp), column_(column), overflow_(overflow), adding_(adding), row_(row),
          long_rays_(column.rows[row].long_rays) {
        if constexpr (!Warp::serial) {
            DEXCUT_UNROLL
            for (std::uint32_t layer = 0; layer < row_layers; ++layer) {
                warp.each_independent([&](int lane) { marks_[layer][lane] = column.marks[layer][ray(lane)]; });
            }
        }
    }

    /// Fills in this row's part of the plan.
    DEXCUT_HD void survey(TilePlan& tile) const {
        const std::uint32_t before = tile.rows[row_].before;
        const Page* old = tile.old;
        const SolidRow solid = solid_row(tile.depth);
        // Adding material is treated as subtracting from the air.
        const std::uint32_t flip = adding_ ? ~0U : 0U;
        const std::uint32_t in_stock = before ^ flip;
        std::uint32_t hard = solid.hard;
        std::uint32_t placed = solid.has_end & in_stock;
        std::uint32_t has_old = 0;
        std::uint32_t kept = 0;
        if (old != nullptr) {
            const auto depth = [&](int lane) { return std::uint32_t{old->depth[ray(lane)]}; };
            const std::uint32_t old_first =
                warp_.ballot_independent([&](int lane) { return depth(lane) < solid.depth[lane]; });
            const std::uint32_t new_first =
                warp_.ballot_independent([&](int lane) { return depth(lane) > solid.depth[lane]; });
            const std::uint32_t tie = solid.has_end & ~(old_first | new_first);
            has_old = with_end(*old);
            kept = has_old &
                   ((old_first & ~solid.inside) | (new_first & solid.inside) | (tie & (in_stock ^ solid.inside)));
            placed = solid.has_end & ((old_first & ~in_stock) | (new_first & in_stock));
            hard |= kept & placed;
        }
        std::uint32_t more_layers = 0;
        DEXCUT_NO_UNROLL
        for (const Page* page = has_old != 0 ? tile.second : nullptr; page != nullptr; page = page->next) {
            const std::uint32_t deeper = with_end(*page);
            hard |= deeper & solid.has_end;
            if ((deeper & kept & ~hard) == 0) {
                break;
            }
            ++more_layers;
        }
        std::uint32_t layers = ((kept | placed) & ~hard) != 0 ? more_layers + 1 : 0;
        RowPlan plan{
            placed & ~hard, has_old & ~(kept | placed | hard), hard, (in_stock & ~solid.inside) ^ flip, before, 0};
        std::uint32_t flags =
            (plan.placed | plan.cleared | ((before ^ plan.after) & ~hard)) != 0 ? RowPlan::changes : 0;
        if (hard != 0) {
            std::uint32_t inside = 0;
            warp_.each_of(hard, [&](int lane) {
                const MergedRay merged = survey_ray(hard_ray(tile, lane));
                layers = greater(layers, merged.ends);
                inside |= (merged.inside ? 1U : 0U) << lane;
                flags |=
                    (merged.changed ? RowPlan::changes : 0) | (merged.clobbers_input ? RowPlan::clobbers_input : 0);
            });
            layers = warp_.max(layers);
            flags = warp_.bit_or(flags);
            plan.after = (plan.after & ~hard) | warp_.bit_or(inside);
        }
        warp_.each_of(1, [&](int) {
            RowPlan& row = tile.rows[row_];
            row.placed = plan.placed;
            row.cleared = plan.cleared;
            row.hard = hard;
            row.after = plan.after;
            row.summary = layers * RowPlan::one_layer + flags;
        });
    }

    /// `make(depth, crossing)` returns a new end.
    template <class Make> DEXCUT_HD void write(const TilePlan& tile, Make make) const {
        if (tile.tile == nullptr) {
            return;
        }
        const RowPlan plan = tile.rows[row_];
        Page* const out = tile.out;
        Page* const fresh = tile.fresh;
        const std::uint32_t rewritten = tile.old != nullptr && out != tile.old ? ~0U : plan.hard;
        DEXCUT_NO_UNROLL
        for (Page* page = fresh; page != nullptr; page = after(page, tile.layers == 1)) {
            warp_.each_independent([&](int lane) { page->depth[ray(lane)] = no_end; });
        }
        if ((plan.placed & ~rewritten) != 0) {
            place(plan.placed, tile.depth * brick_steps, make, out);
        }
        DEXCUT_NO_UNROLL
        for (Page* page = (plan.cleared & ~rewritten) != 0 ? out : nullptr; page != nullptr;
             page = after(page, tile.second == nullptr)) {
            warp_.each_of(plan.cleared, [&](int lane) { page->depth[ray(lane)] = no_end; });
        }
        warp_.each_of(rewritten, [&](int lane) { write_ray(hard_ray(tile, lane), make, out); });
    }

  private:
    /// The solid's ends on this row, within one tile.
    struct SolidRow {
        typename Warp::template Lanes<std::uint32_t> depth; ///< The depth of the first end, or `no_end`.
        std::uint32_t inside;                               ///< The rays that are inside the solid at the tile's start.
        std::uint32_t has_end;
        std::uint32_t hard;
    };

    DEXCUT_HD int ray(int lane) const { return row_ * warp_lanes + lane; }
    /// A GPU keeps the row's marks in registers.
    DEXCUT_HD Mark mark(int layer, int lane) const {
        if constexpr (Warp::serial) {
            return column_.marks[layer][ray(lane)];
        } else {
            return marks_[layer][lane];
        }
    }
    /// Returns the next page. It avoids the load if the caller knows that this page is the last.
    static DEXCUT_HD Page* after(const Page* page, bool is_last) { return is_last ? nullptr : page->next; }

    /// Writes, for each of the `placed` rays, the solid's first end at or after the depth `base`.
    template <class Make> DEXCUT_HD void place(std::uint32_t placed, int base, Make make, Page* out) const {
        if constexpr (Warp::vectors && std::is_same_v<Make, StepEnds>) {
            warp_.each_independent([&](int lane) {
                const int at = ray(lane);
                const auto first = [&](const auto& layers) {
                    const auto unless_passed = [&](int layer, auto later) {
                        return pick(mark(layer, lane) < 2 * base, later, layers[layer][at]);
                    };
                    return unless_passed(0, unless_passed(1, unless_passed(2, layers[3][at])));
                };
                const bool writes = (placed & 1U << lane) != 0;
                out->set(at, pick<int>(writes, (first(column_.marks) >> 1) - base, out->depth[at]),
                         pick(writes, first(column_.payloads), out->normal[at]),
                         pick(writes, make.move, out->move[at]));
            });
        } else {
            typename Warp::template Lanes<int> layers;
            warp_.each_independent([&](int lane) {
                const auto passed = [&](int layer) { return pick(mark(layer, lane) < 2 * base, 1, 0); };
                layers[lane] = passed(0) + passed(1) + passed(2);
            });
            warp_.each_of(placed, [&](int lane) {
                const Crossing key = column_.get(layers[lane], ray(lane));
                const End end = make(crossing_depth(key) - base, key);
                out->set(ray(lane), end.depth, end.normal, end.move);
            });
        }
    }

    DEXCUT_HD SolidRow solid_row(int tile) const {
        static_assert(row_layers == 4);
        constexpr std::uint32_t within = 2 * brick_steps;
        SolidRow found;
        typename Warp::template Lanes<int> signs;
        typename Warp::template Lanes<std::uint32_t> seconds;
        warp_.each_independent([&](int lane) {
            // For a mark that lies before the tile, the unsigned difference wraps around, which sets its top bit.
            const auto from_start = [&](int layer) {
                return static_cast<std::uint32_t>(mark(layer, lane)) - tile * within;
            };
            const std::uint32_t a = from_start(0);
            const std::uint32_t b = from_start(1);
            const std::uint32_t c = from_start(2);
            const std::uint32_t d = from_start(3);
            const std::uint32_t first = lesser(lesser(a, b), lesser(c, d));
            found.depth[lane] = pick<std::uint32_t>(first < within, first / 2, no_end);
            signs[lane] = static_cast<int>(a ^ b ^ c ^ d);
            seconds[lane] = greater(lesser(a, c), lesser(b, d));
        });
        found.inside = warp_.ballot_independent([&](int lane) { return signs[lane] < 0; });
        found.has_end = warp_.ballot_independent([&](int lane) { return found.depth[lane] != no_end; });
        found.hard = long_rays_ | warp_.ballot_independent([&](int lane) { return seconds[lane] < within; });
        return found;
    }

    DEXCUT_HD std::uint32_t with_end(const Page& page) const {
        return warp_.ballot_independent([&](int lane) { return page.depth[ray(lane)] != no_end; });
    }

    DEXCUT_HD TileRay hard_ray(const TilePlan& tile, int lane) const {
        return {&column_,
                &overflow_,
                tile.old,
                tile.depth * brick_steps,
                ray(lane),
                adding_,
                has_bit(tile.rows[row_].before, lane)};
    }

    Warp warp_;
    const Column& column_;
    const Overflow& overflow_;
    bool adding_;
    int row_;
    std::uint32_t long_rays_;
    std::array<typename Warp::template Lanes<Mark>, row_layers> marks_;
};

} // namespace dexcut
