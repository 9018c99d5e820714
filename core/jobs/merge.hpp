// Applies the spans of a solid to the queued tiles, a team to a tile.
//
// A tile is first merged without writing, to learn whether it changes and how many pages it needs. The
// result then goes to new pages. So a tile that cannot get them stays as it was, and since merging twice
// is the same as merging once, the host simply redoes the pass with a larger pool.
#pragma once

#include "core/jobs/select.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

struct MergeJob {
    static constexpr Kernel kernel = Kernel::merge;
    static constexpr Shape shape = Shape::queue;

    CrossingView crossings;
    StockView stock;
    Queue<QueuedTile> queue;
    Operation operation;
    std::uint32_t move;

    DEXCUT_HD std::size_t size() const { return lesser(crossings.counters->queued_tiles, queue.capacity); }

    template <class Team> DEXCUT_HD void operator()(Team team, std::size_t item) const {
        const QueuedTile queued = queue.items[item];
        const Tile* tile = stock.tile(queued.entry);
        const Source source{&crossings.columns[queued.column], tile, tile != nullptr ? tile->first : nullptr,
                            queued.place.depth * brick_steps, queued.entry == full_tile ? ~0U : 0U};
        const Plan plan = survey(team, source);
        if (!plan.changed) {
            return;
        }
        std::uint32_t entry = plan.any_inside ? full_tile : empty_tile;
        if (plan.layers > 0 || (plan.any_inside && plan.any_outside)) {
            entry = team.share([&] { return allocate(queued, plan.layers); });
            if (entry == no_room) {
                return;
            }
            write(team, source, *stock.tile(entry));
        }
        team.once([&] {
            stock.release(source.pages);
            if (tile != nullptr && entry != queued.entry) {
                stock.tiles.give_back(queued.entry - first_mixed_tile);
            }
            stock.entry(queued.place) = entry;
            stock.note_change(queued.place);
            atomic_add(crossings.counters->tiles_changed, Counter{1});
        });
    }

  private:
    static constexpr std::uint32_t no_room = ~0U;

    struct Source {
        const Column* column;
        const Tile* tile;
        Page* pages;
        int base;
        std::uint32_t uniform; ///< The rows of `inside` where there is no tile.

        DEXCUT_HD std::uint32_t inside(int row) const { return tile != nullptr ? tile->inside[row] : uniform; }
    };

    struct Plan {
        std::uint32_t layers;
        bool changed;
        bool any_inside;
        bool any_outside;
    };

    template <class Emit> DEXCUT_HD MergedRay merge(const Source& source, bool inside, int ray, Emit emit) const {
        return merge_ray(operation, inside, source.pages, ray,
                         SpanCursor(crossings.spans(*source.column, ray), source.base), emit);
    }

    template <class Team> DEXCUT_HD Plan survey(Team team, const Source& source) const {
        constexpr std::uint32_t changed = 1;
        constexpr std::uint32_t inside = 2;
        constexpr std::uint32_t outside = 4;
        std::uint32_t layers = 0;
        std::uint32_t seen = 0;
        for (int row = 0; row < tile_rows; ++row) {
            const std::uint32_t before = source.inside(row);
            team.each([&](int lane) {
                const MergedRay merged = merge(source, has_bit(before, lane), row * team_lanes + lane,
                                               [](int, const Page*, std::uint32_t) {});
                layers = greater(layers, merged.ends);
                seen |= (merged.changed ? changed : 0) | (merged.inside ? inside : outside);
            });
        }
        seen = team.bit_or(seen);
        return {team.max(layers), (seen & changed) != 0, (seen & inside) != 0, (seen & outside) != 0};
    }

    /// Gives the tile a new chain of `layers` pages and returns its table entry, or `no_room`.
    DEXCUT_HD std::uint32_t allocate(const QueuedTile& queued, std::uint32_t layers) const {
        const bool needs_tile = queued.entry < first_mixed_tile;
        const Counter first_page = layers > 0 ? stock.pages.take(layers) : 0;
        const Counter tile_ticket = needs_tile ? stock.tiles.take(1) : 0;
        const bool has_tile = !needs_tile || tile_ticket < stock.tiles.available;
        const Counter last_page = lesser(first_page + layers, Counter{stock.pages.available});

        Page* chain = nullptr;
        Page* last = nullptr;
        for (Counter ticket = first_page; ticket < last_page; ++ticket) {
            last = stock.append_page(stock.pages.item(ticket), queued.place, last);
            chain = chain != nullptr ? chain : last;
        }
        if (!has_tile || last_page != first_page + layers) {
            stock.release(chain);
            if (needs_tile && has_tile) {
                stock.tiles.give_back(stock.tiles.item(tile_ticket));
            }
            return no_room;
        }
        const std::uint32_t entry = needs_tile ? first_mixed_tile + stock.tiles.item(tile_ticket) : queued.entry;
        stock.tile(entry)->first = chain;
        return entry;
    }

    template <class Team> DEXCUT_HD void write(Team team, const Source& source, Tile& tile) const {
        Page* const chain = tile.first;
        for (int row = 0; row < tile_rows; ++row) {
            const std::uint32_t before = source.inside(row);
            const std::uint32_t after = team.ballot([&](int lane) {
                const int ray = row * team_lanes + lane;
                Page* out = chain;
                const MergedRay merged =
                    merge(source, has_bit(before, lane), ray, [&](int depth, const Page* old, std::uint32_t normal) {
                        out->set(ray, depth, old != nullptr ? old->normal[ray] : normal,
                                 old != nullptr ? old->move[ray] : move);
                        out = out->next;
                    });
                for (; out != nullptr; out = out->next) {
                    out->depth[ray] = no_end;
                }
                return merged.inside;
            });
            team.once([&] { tile.inside[row] = after; });
        }
    }
};

} // namespace dexcut
