// Queues the tiles of the stock that a column's spans can change.
#pragma once

#include "core/jobs/resolve.hpp"
#include "core/kernel.hpp"
#include "core/merge_ray.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

struct QueuedTile {
    TilePlace place;
    std::uint32_t column;
    std::uint32_t entry; ///< In the table.
};

struct SelectJob {
    static constexpr Kernel kernel = Kernel::select;
    static constexpr Shape shape = Shape::teams;

    CrossingView crossings;
    StockView stock;
    Queue<QueuedTile> queue;
    Operation operation;
    bool resolves; ///< It does the work of ResolveJob first, while the column is in the cache.

    DEXCUT_HD std::size_t size() const { return crossings.column_count(); }

    template <class Team> DEXCUT_HD void operator()(Team team, std::size_t item) const {
        const auto index = static_cast<std::uint32_t>(item);
        Column& column = crossings.columns[index];
        const bool usable = resolves && !crossings.incomplete();
        int touched = 0;
        DEXCUT_NO_UNROLL
        for (int row = 0; row < tile_rows; ++row) {
            touched += count_bits(team.ballot([&](int lane) {
                const int ray = row * team_lanes + lane;
                return (resolves ? ResolveJob::resolve(crossings, column, ray, usable) : column.ends[ray]) != 0;
            }));
        }
        if (touched == 0) {
            return;
        }
        team.once([&] { atomic_add(crossings.counters->rays_touched, static_cast<Counter>(touched)); });

        const int axis =
            index >= crossings.windows[2].first_column ? 2 : (index >= crossings.windows[1].first_column ? 1 : 0);
        const Window& window = crossings.windows[axis];
        const auto place = static_cast<int>(index - window.first_column);
        const int u = window.low.x + place % window.width();
        const int v = window.low.y + place / window.width();
        for (int depth = window.low.z; depth < window.high.z; depth += team_lanes) {
            Cover cover = column_cover(team, column, depth);
            cover.touched &= bits_below(window.high.z - depth);
            queue_tiles(team, index, tile_place(axis, u, v, depth), cover);
        }
    }

  private:
    /// A bit for each of 32 tiles in a row along the rays.
    struct Cover {
        std::uint32_t touched; ///< By some ray's spans.
        std::uint32_t whole;   ///< Inside a span of every ray.
    };

    /// The number of tiles that start at or before `depth`.
    static DEXCUT_HD int tiles_up_to(int depth) {
        return static_cast<int>(static_cast<unsigned>(greater(depth + brick_steps, 0)) / brick_steps);
    }

    template <class Team> DEXCUT_HD Cover column_cover(Team team, const Column& column, int first_tile) const {
        Cover cover{0, ~0U};
        team.each([&](int lane) {
            for (int ray = lane; ray < tile_rays; ray += team_lanes) {
                const Spans spans = crossings.spans(column, ray);
                std::uint32_t whole = 0;
                for (std::uint32_t i = 0; i < spans.ends; i += 2) {
                    const int enter = tiles_up_to(crossing_depth(spans[i])) - first_tile;
                    const int leave = tiles_up_to(crossing_depth(spans[i + 1])) - first_tile;
                    cover.touched |= bits_below(leave) & ~bits_below(enter - 1);
                    whole |= bits_below(leave - 1) & ~bits_below(enter);
                }
                cover.whole &= whole;
            }
        });
        return {team.bit_or(cover.touched), team.bit_and(cover.whole)};
    }

    template <class Team>
    DEXCUT_HD void queue_tiles(Team team, std::uint32_t column, TilePlace first, Cover cover) const {
        std::uint32_t* entries = &stock.entry(first);
        const std::uint32_t outcome = operation == Operation::add ? full_tile : empty_tile;
        const std::uint32_t wanted = team.ballot([&](int lane) {
            if (!has_bit(cover.touched, lane) || entries[lane] == outcome) {
                return false;
            }
            if (has_bit(cover.whole, lane) && entries[lane] < first_mixed_tile) {
                entries[lane] = outcome;
                stock.note_change(tile_place(first.axis, first.u, first.v, first.depth + lane));
                return false;
            }
            return true;
        });
        queue.append(team, crossings.counters->queued_tiles, wanted, [&](int lane) {
            return QueuedTile{tile_place(first.axis, first.u, first.v, first.depth + lane), column, entries[lane]};
        });
    }
};

} // namespace dexcut
