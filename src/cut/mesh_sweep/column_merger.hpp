// Applies the spans of a resolved column (see cut/mesh_sweep/crossings.hpp) to the column's tiles, a group of tiles at
// a time.
//
// Each tile is surveyed before it is written, to learn how many pages it needs. A tile that cannot get them is left
// unchanged. Merging twice gives the same result as merging once, so the host simply repeats the sweep with a larger
// pool.
#pragma once

#include "cut/mesh_sweep/row_merger.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

struct MergeScratch {
    static constexpr std::uint32_t most_plans = 24;

    std::array<TilePlan, most_plans> plans;
    std::uint32_t planned;
    int next; ///< The depth, in bricks, of the first tile that has not been examined.
};

struct ColumnMerger {
    const StockView& stock;
    const Overflow& overflow;
    const Column& column;
    MergeScratch& scratch;
    bool adding;
    TilePlace start;

    /// Merges the tiles from `start` up to, but not including, the one at depth `past`. `make` makes the new ends.
    template <class ThreadBlock, class Make> DEXCUT_HD void run(ThreadBlock block, int past, Make make) const {
        DEXCUT_NO_UNROLL
        for (int first = start.depth; first < past;) {
            block.sync();
            block.warps(1, [&](auto warp, std::uint32_t) { choose(warp, first, past); });
            block.sync();
            const std::uint32_t planned = scratch.planned;
            first = scratch.next;
            if (planned == 0) {
                return;
            }
            const auto each_row = [&](auto work) {
                block.warps(tile_rows, [&](auto warp, std::uint32_t row) {
                    const RowMerger merger(warp, column, overflow, adding, static_cast<int>(row));
                    DEXCUT_NO_UNROLL
                    for (std::uint32_t i = 0; i < planned; ++i) {
                        work(merger, scratch.plans[i]);
                    }
                });
                block.sync();
            };
            each_row([](const auto& merger, TilePlan& plan) { merger.survey(plan); });
            block.warps(1, [&](auto warp, std::uint32_t) { allocate(warp); });
            block.sync();
            each_row([&](const auto& merger, TilePlan& plan) { merger.write(plan, make); });
            block.each(planned, [&](std::uint32_t i) { commit(scratch.plans[i]); });
        }
    }

  private:
    /// The storage that a tile needs in addition to what it has, and whether the tile changes.
    struct Needs {
        std::uint32_t pages;
        bool tile;
        bool changes;
        bool writes;
        Page* last; ///< The last page of the chain that the new pages are appended to.
    };

    DEXCUT_HD TilePlace place(int depth) const { return tile_place(start.axis, start.u, start.v, depth); }

    /// Each mask has a bit for each of 32 consecutive tiles along the rays.
    struct Cover {
        std::uint32_t touched; ///< Tiles that some ray's spans may touch.
        std::uint32_t whole;   ///< Tiles that certainly lie inside a span on every ray.
    };

    template <class Warp> DEXCUT_HD Cover cover(Warp warp, int first) const {
        // Counts the tiles that start at or before a depth.
        const auto up_to = [&](int depth) {
            return clamped(depth - (first - 1) * brick_steps, 0, (warp_lanes + 1) * brick_steps) / brick_steps;
        };
        Cover found{0, ~0U};
        warp.each_of(bits_below(tile_rows), [&](int row) {
            std::uint32_t whole = 0;
            DEXCUT_UNROLL
            for (std::uint32_t span = 0; span < row_layers / 2; ++span) {
                const Stretch some = column.rows[row].some[span];
                const Stretch all = column.rows[row].all[span];
                found.touched |= bits_below(up_to(some.high)) & ~bits_below(up_to(some.low) - 1);
                whole |= bits_below(up_to(all.high) - 1) & ~bits_below(up_to(all.low));
            }
            found.whole &= whole;
        });
        return {warp.bit_or(found.touched), warp.bit_and(found.whole)};
    }

    DEXCUT_HD void start_plan(TilePlan& plan, int depth, std::uint32_t entry) const {
        plan.depth = depth;
        plan.tile = stock.tile(entry);
        const Tile tile = plan.tile != nullptr ? *plan.tile : Tile{};
        plan.old = tile.first;
        if (tile.first != nullptr) {
            prefetch_bytes(tile.first->depth.data(), sizeof(Page::depth));
        }
        plan.second = tile.first != nullptr ? tile.first->next : nullptr;
        DEXCUT_UNROLL
        for (int row = 0; row < tile_rows; ++row) {
            plan.rows[row].before = entry == full_tile ? ~0U : tile.inside[row];
        }
    }

    /// Empties or fills the tiles that lie wholly inside the solid, and starts a plan for each other tile that may
    /// change. It stops when the array of plans is full.
    template <class Warp> DEXCUT_HD void choose(Warp warp, int first, int past) const {
        const std::uint32_t outcome = adding ? full_tile : empty_tile;
        std::uint32_t plans = 0;
        std::uint32_t settled = 0;
        Stretch all{guard_steps, 0};
        warp.each_of(bits_below(tile_rows), [&](int row) {
            for (const Stretch some : column.rows[row].some) {
                all = {lesser(all.low, some.low), greater(all.high, some.high)};
            }
        });
        first = greater(first, warp.least(all.low) / brick_steps);
        const int end = lesser(past, warp.most(all.high) / brick_steps + 1);
        DEXCUT_NO_UNROLL
        while (first < end && plans < MergeScratch::most_plans) {
            const Cover covered = cover(warp, first);
            const std::uint32_t* entries = &stock.entry(place(first));
            std::uint32_t open = 0;
            warp.each_of(covered.touched & bits_below(past - first),
                         [&](int lane) { open |= (entries[lane] != outcome ? 1U : 0U) << lane; });
            open = warp.bit_or(open);
            int taken = warp_lanes;
            DEXCUT_NO_UNROLL
            while (plans + count_bits(open & ~covered.whole) > MergeScratch::most_plans) {
                taken = highest_bit(open & ~covered.whole);
                open &= bits_below(taken);
            }
            const std::uint32_t planned = open & ~covered.whole;
            warp.each_of(planned, [&](int lane) {
                start_plan(scratch.plans[plans + count_bits(planned & bits_below(lane))], first + lane, entries[lane]);
            });
            warp.each_of(open & covered.whole, [&](int lane) { stock.make_uniform(place(first + lane), outcome); });
            plans += count_bits(planned);
            settled += count_bits(open & covered.whole);
            first += taken;
        }
        warp.once([&] {
            scratch.planned = plans;
            scratch.next = first < end ? first : past;
            count_changed(settled);
        });
    }

    DEXCUT_HD void count_changed(std::uint32_t tiles) const {
        if (tiles != 0) {
            atomic_add(overflow.result->tiles_changed, Counter{tiles});
        }
    }

    /// Combines the row plans of a surveyed tile, and returns what the tile needs.
    static DEXCUT_HD Needs needs(TilePlan& plan) {
        std::uint32_t layers = 0;
        std::uint32_t any = 0;
        std::uint32_t all = ~0U;
        std::uint32_t flags = 0;
        for (const RowPlan& row : plan.rows) {
            layers = greater(layers, row.summary / RowPlan::one_layer);
            any |= row.after;
            all &= row.after;
            flags |= row.summary;
        }
        const bool changed = (flags & RowPlan::changes) != 0;
        const bool clobbers_input = (flags & RowPlan::clobbers_input) != 0;
        const bool mixed = layers > 0 || (any != 0 && all != ~0U);
        plan.uniform = changed && !mixed;
        if (!changed || !mixed) {
            return {0, false, changed, false, nullptr};
        }
        plan.layers = layers;
        plan.out = clobbers_input ? nullptr : plan.old;
        Needs found{layers, plan.tile == nullptr, true, true, nullptr};
        DEXCUT_NO_UNROLL
        for (Page* page = plan.out; page != nullptr && found.pages > 0;) {
            found.last = page;
            page = --found.pages == 0 ? nullptr : (page == plan.old ? plan.second : page->next);
        }
        return found;
    }

    /// Gives a tile the storage that it needs. If a pool has run out, it frees the items of its valid tickets and
    /// returns false.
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
        const std::uint32_t id = lacks.tile ? stock.tiles.item(tile_ticket) : 0;
        plan.tile = lacks.tile ? &stock.tiles[id] : plan.tile;
        plan.fresh = nullptr;
        DEXCUT_NO_UNROLL
        for (Page* last = lacks.last; page_ticket < past; ++page_ticket) {
            last = stock.append_page(stock.pages.item(page_ticket), place(plan.depth), last);
            plan.fresh = plan.fresh != nullptr ? plan.fresh : last;
        }
        plan.out = plan.out != nullptr ? plan.out : plan.fresh;
        if (lacks.tile) {
            stock.entry(place(plan.depth)) = first_mixed_tile + id;
        }
        return true;
    }

    /// Allocates storage for all plans, with one lane for each plan. The warp takes all of their pages at once.
    template <class Warp> DEXCUT_HD void allocate(Warp warp) const {
        const std::uint32_t lanes = bits_below(static_cast<int>(scratch.planned));
        typename Warp::template Lanes<Needs> lacks;
        typename Warp::template Lanes<std::uint32_t> pages_before{};
        std::uint32_t new_tiles = 0;
        warp.each_of(lanes, [&](int lane) {
            lacks[lane] = needs(scratch.plans[lane]);
            pages_before[lane] = lacks[lane].pages;
            new_tiles |= (lacks[lane].tile ? 1U : 0U) << lane;
        });
        new_tiles = warp.bit_or(new_tiles);
        const std::uint32_t pages = warp.scan(pages_before);
        // Lane 0 takes the page tickets and lane 1 the tile tickets, so that the warp waits for an atomic only once.
        typename Warp::template Lanes<std::uint32_t> tickets{};
        warp.each_of((pages != 0 ? 1U : 0U) | (new_tiles != 0 ? 2U : 0U), [&](int lane) {
            Counter& taken = (lane == 0 ? stock.pages.counters : stock.tiles.counters)->taken;
            const Counter ticket = atomic_add(taken, Counter{lane == 0 ? pages : count_bits(new_tiles)});
            tickets[lane] = static_cast<std::uint32_t>(lesser(ticket, Counter{~0U}));
        });
        const Counter first_page = warp.read(tickets, 0);
        const Counter first_tile = warp.read(tickets, 1);
        std::uint32_t changed = 0;
        warp.each_of(lanes, [&](int lane) {
            TilePlan& plan = scratch.plans[lane];
            const bool writes = lacks[lane].writes &&
                                supply(plan, lacks[lane], first_page + pages_before[lane],
                                       first_tile + static_cast<Counter>(count_bits(new_tiles & bits_below(lane))));
            plan.tile = writes ? plan.tile : nullptr;
            changed |= (lacks[lane].changes && writes == lacks[lane].writes ? 1U : 0U) << lane;
        });
        changed = warp.bit_or(changed);
        warp.once([&] { count_changed(count_bits(changed)); });
    }

    /// Finishes a written tile, and frees the pages that it no longer uses.
    DEXCUT_HD void commit(const TilePlan& plan) const {
        if (plan.uniform) {
            stock.make_uniform(place(plan.depth), plan.rows[0].after != 0 ? full_tile : empty_tile);
        }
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
            stock.note_change(page);
        }
        stock.release(plan.out == plan.old ? spare : plan.old);
        stock.note_change(place(plan.depth));
    }
};

} // namespace dexcut
