// Applies a resolved column's spans to its tiles, 32 tiles at a time.
//
// A tile is surveyed before it is written, to learn how many pages it needs. One that cannot get them stays as it was,
// and since merging twice is the same as merging once, the host simply redoes the sweep with a larger pool.
#pragma once

#include "core/sweeping/row_merger.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

struct TilePlan {
    std::array<RowPlan, tile_rows> rows;
    Tile* tile;  ///< Null once there is nothing to write.
    Page* old;   ///< Its chain as it was.
    Page* out;   ///< The same, unless it had none or cannot be written in place.
    Page* fresh; ///< The first page in that which is new.
    std::uint32_t layers;
    int depth;
};

/// A bit for each of 32 tiles along the rays.
struct Cover {
    std::uint32_t touched; ///< By some ray's spans.
    std::uint32_t whole;   ///< Inside a span of every ray.
};

struct MergeScratch {
    std::array<TilePlan, team_lanes> plans;
    std::array<Cover, tile_rows> covers;
    std::uint32_t planned;
};

struct ColumnMerger {
    const StockView& stock;
    const Overflow& overflow;
    const Column& column;
    MergeScratch& scratch;
    bool adding;
    std::uint32_t move;
    TilePlace start;

    /// Takes the tiles from `start` up to but not including the one at depth `past`.
    template <class Crew> DEXCUT_HD void run(Crew crew, int past) const {
        DEXCUT_NO_UNROLL
        for (int first = start.depth; first < past; first += team_lanes) {
            crew.teams(tile_rows, [&](auto team, std::uint32_t row) { cover(team, static_cast<int>(row), first); });
            crew.meet();
            crew.teams(1, [&](auto team, std::uint32_t) { choose(team, first, past); });
            crew.meet();
            const std::uint32_t rows = scratch.planned * tile_rows;
            if (rows == 0) {
                continue;
            }
            crew.teams(rows, [&](auto team, std::uint32_t i) {
                RowPlan& plan = scratch.plans[i / tile_rows].rows[i % tile_rows];
                const RowPlan found = merger(i).survey(team, plan.before);
                team.once([&] { plan = found; });
            });
            crew.meet();
            crew.teams(1, [&](auto team, std::uint32_t) { allocate(team); });
            crew.meet();
            crew.teams(rows, [&](auto team, std::uint32_t i) {
                if (const TilePlan& plan = scratch.plans[i / tile_rows]; plan.tile != nullptr) {
                    merger(i).write(team, plan.rows[i % tile_rows], plan.out, plan.fresh);
                }
            });
            crew.meet();
            crew.each(scratch.planned, [&](std::uint32_t i) { commit(scratch.plans[i]); });
        }
    }

  private:
    /// What a tile lacks.
    struct Needs {
        std::uint32_t pages;
        bool tile;
        bool changes;
        bool writes;
        Page* last; ///< Of the chain that the pages join.
    };

    DEXCUT_HD TilePlace place(int depth) const { return tile_place(start.axis, start.u, start.v, depth); }

    DEXCUT_HD RowMerger merger(std::uint32_t row) const {
        const TilePlan& plan = scratch.plans[row / tile_rows];
        return {column, overflow, adding, move, plan.old, plan.depth * brick_steps, static_cast<int>(row % tile_rows)};
    }

    /// What one span covers of the tiles from `first` on.
    static DEXCUT_HD Cover span_cover(Mark enters, Mark leaves, int first) {
        // A bit for each tile that ends at or before a mark, and for the one that holds it.
        const auto up_to = [&](Mark mark) {
            const int depth = clamped((mark >> 1) - (first - 1) * brick_steps, 0, (team_lanes + 1) * brick_steps);
            const std::uint32_t count = static_cast<std::uint32_t>(depth >> 9) * 16778 >> 21U; // Over `brick_steps`.
            const auto below = [](std::uint32_t n) { return pick(n >= 32, ~0U, (1U << n % 32) - 1); };
            return Cover{below(count), pick(count == 0, 0U, below(count - 1))};
        };
        static_assert(brick_steps == 125 << 9);
        const Cover from = up_to(enters);
        const Cover to = up_to(leaves);
        return {to.touched & ~from.whole, to.whole & ~from.touched};
    }

    template <class Team> DEXCUT_HD void cover(Team team, int row, int first) const {
        typename Team::template Lanes<std::uint32_t> touched{};
        typename Team::template Lanes<std::uint32_t> whole{};
        const auto include = [&](int lane, Cover more) {
            touched[lane] |= more.touched;
            whole[lane] |= more.whole;
        };
        DEXCUT_NO_UNROLL
        for (std::uint32_t layer = 0; layer < column.row_layers[row]; layer += 2) {
            team.each_alone([&](int lane) {
                const int ray = row * team_lanes + lane;
                include(lane, span_cover(column.marks[layer][ray], column.marks[layer + 1][ray], first));
            });
        }
        team.each_of(column.long_rays[row], [&](int lane) {
            const Spans spans(column, overflow, row * team_lanes + lane);
            DEXCUT_NO_UNROLL
            for (std::uint32_t i = 0; i < spans.ends(); i += 2) {
                include(lane, span_cover(crossing_mark(spans[i]), crossing_mark(spans[i + 1]), first));
            }
        });
        Cover all{0, ~0U};
        team.each([&](int lane) {
            all.touched |= touched[lane];
            all.whole &= whole[lane];
        });
        all = {team.bit_or(all.touched), team.bit_and(all.whole)};
        team.once([&] { scratch.covers[row] = all; });
    }

    /// Settles the tiles that lie wholly in the solid, and starts a plan for each other one that may change.
    template <class Team> DEXCUT_HD void choose(Team team, int first, int past) const {
        Cover all{0, ~0U};
        for (const Cover& row : scratch.covers) {
            all = {all.touched | row.touched, all.whole & row.whole};
        }
        const std::uint32_t outcome = adding ? full_tile : empty_tile;
        const std::uint32_t* entries = &stock.entry(place(first));
        std::uint32_t open = 0;
        team.each_of(all.touched & bits_below(past - first),
                     [&](int lane) { open |= (entries[lane] != outcome ? 1U : 0U) << lane; });
        open = team.bit_or(open);
        const std::uint32_t planned = open & ~all.whole;
        team.each_of(planned, [&](int lane) {
            TilePlan& plan = scratch.plans[count_bits(planned & bits_below(lane))];
            plan.depth = first + lane;
            plan.tile = stock.tile(entries[lane]);
            const std::uint32_t uniform = entries[lane] == full_tile ? ~0U : 0U;
            const Tile tile = plan.tile != nullptr ? *plan.tile : Tile{};
            plan.old = tile.first;
            DEXCUT_UNROLL
            for (int row = 0; row < tile_rows; ++row) {
                plan.rows[row].before = tile.inside[row] | uniform;
            }
        });
        team.each_of(open & all.whole, [&](int lane) { stock.make_uniform(place(first + lane), outcome); });
        team.once([&] {
            scratch.planned = static_cast<std::uint32_t>(count_bits(planned));
            count_changed(open & all.whole);
        });
    }

    DEXCUT_HD void count_changed(std::uint32_t tiles) const {
        if (tiles != 0) {
            atomic_add(overflow.counters->tiles_changed, static_cast<Counter>(count_bits(tiles)));
        }
    }

    /// Sums up a surveyed tile. One that becomes empty or full is done with.
    DEXCUT_HD Needs needs(TilePlan& plan) const {
        std::uint32_t layers = 0;
        std::uint32_t any = 0;
        std::uint32_t all = ~0U;
        bool changed = false;
        bool overtakes = false;
        for (const RowPlan& row : plan.rows) {
            layers = greater<std::uint32_t>(layers, row.layers);
            any |= row.after;
            all &= row.after;
            changed |= row.changed != 0;
            overtakes |= row.overtakes != 0;
        }
        const bool mixed = layers > 0 || (any != 0 && all != ~0U);
        if (changed && !mixed) {
            stock.make_uniform(place(plan.depth), any != 0 ? full_tile : empty_tile);
        }
        if (!changed || !mixed) {
            return {0, false, changed, false, nullptr};
        }
        plan.layers = layers;
        plan.out = overtakes ? nullptr : plan.old;
        Needs found{layers, plan.tile == nullptr, true, true, nullptr};
        DEXCUT_NO_UNROLL
        for (Page* page = plan.out; page != nullptr && found.pages > 0; page = page->next) {
            found.last = page;
            --found.pages;
        }
        return found;
    }

    /// Gives a tile what it lacks. Without room it gives back what the tickets do stand for, and returns false.
    DEXCUT_HD bool supply(TilePlan& plan, const Needs& lacks, Counter page_ticket, Counter tile_ticket) const {
        const Counter past = page_ticket + lacks.pages;
        const bool has_tile = lacks.tile && tile_ticket < stock.tiles.available;
        if ((lacks.pages > 0 && past > stock.pages.available) || lacks.tile != has_tile) {
            DEXCUT_NO_UNROLL
            for (; page_ticket < lesser(past, Counter{stock.pages.available}); ++page_ticket) {
                stock.release(stock.append_page(stock.pages.item(page_ticket), place(plan.depth), nullptr));
            }
            if (has_tile) {
                stock.tiles.give_back(stock.tiles.item(tile_ticket));
            }
            return false;
        }
        plan.fresh = nullptr;
        DEXCUT_NO_UNROLL
        for (Page* last = lacks.last; page_ticket < past; ++page_ticket) {
            last = stock.append_page(stock.pages.item(page_ticket), place(plan.depth), last);
            plan.fresh = plan.fresh != nullptr ? plan.fresh : last;
        }
        plan.out = plan.out != nullptr ? plan.out : plan.fresh;
        if (lacks.tile) {
            const std::uint32_t id = stock.tiles.item(tile_ticket);
            stock.entry(place(plan.depth)) = first_mixed_tile + id;
            plan.tile = &stock.tiles[id];
        }
        return true;
    }

    /// A lane to each plan. The team takes all their pages at once.
    template <class Team> DEXCUT_HD void allocate(Team team) const {
        const std::uint32_t lanes = bits_below(static_cast<int>(scratch.planned));
        typename Team::template Lanes<Needs> lacks;
        typename Team::template Lanes<std::uint32_t> pages_before{};
        std::uint32_t new_tiles = 0;
        team.each_of(lanes, [&](int lane) {
            lacks[lane] = needs(scratch.plans[lane]);
            pages_before[lane] = lacks[lane].pages;
            new_tiles |= (lacks[lane].tile ? 1U : 0U) << lane;
        });
        new_tiles = team.bit_or(new_tiles);
        const std::uint32_t pages = team.scan(pages_before);
        const Counter first_page = pages == 0 ? 0 : team.share([&] { return stock.pages.take(pages); });
        const auto tiles = static_cast<std::uint32_t>(count_bits(new_tiles));
        const Counter first_tile = tiles == 0 ? 0 : team.share([&] { return stock.tiles.take(tiles); });
        std::uint32_t changed = 0;
        team.each_of(lanes, [&](int lane) {
            TilePlan& plan = scratch.plans[lane];
            const bool writes = lacks[lane].writes &&
                                supply(plan, lacks[lane], first_page + pages_before[lane],
                                       first_tile + static_cast<Counter>(count_bits(new_tiles & bits_below(lane))));
            plan.tile = writes ? plan.tile : nullptr;
            changed |= (lacks[lane].changes && writes == lacks[lane].writes ? 1U : 0U) << lane;
        });
        changed = team.bit_or(changed);
        team.once([&] { count_changed(changed); });
    }

    /// Gives back the pages that a written tile no longer uses.
    DEXCUT_HD void commit(const TilePlan& plan) const {
        if (plan.tile == nullptr) {
            return;
        }
        Tile tile{{}, plan.layers > 0 ? plan.out : nullptr};
        DEXCUT_UNROLL
        for (int row = 0; row < tile_rows; ++row) {
            tile.inside[row] = plan.rows[row].after;
        }
        *plan.tile = tile;
        Page* spare = plan.out;
        DEXCUT_NO_UNROLL
        for (std::uint32_t layer = 1; layer <= plan.layers; ++layer) {
            Page& page = *spare;
            spare = page.next;
            page.next = layer < plan.layers ? spare : nullptr;
            page.drawn = false;
            page.measured = false;
        }
        stock.release(plan.out == plan.old ? spare : plan.old);
        stock.note_change(place(plan.depth));
    }
};

} // namespace dexcut
