// The kernel that keeps the sums over all ends, which give the stock's volume and hash. It reads only the pages that
// have changed, and reports by how much the totals change.
//
// A single field locates a face that is parallel to its rays only to the nearest cell, which is far too coarse for a
// thin plate or a shallow cut. So the volume is the number of cell centres in material, plus a correction for each end:
// its distance from the cell boundary that the count assumes. Every field that crosses a face finds the whole of that
// correction, so each end is weighted by the square of its normal's component along the ray. The three weights add up
// to one. The error that remains is of second order, and lies along edges.
#pragma once

#include "base/mix_bits.hpp"
#include "compute/kernel.hpp"
#include "compute/thread_block.hpp"
#include "geometry/normal.hpp"
#include "stock/stock_view.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace dexcut {

/// The fixed-point value of a weight of 1. `EndSums::correction` is in steps multiplied by this.
constexpr std::int64_t share_scale = 1 << 16;

struct MeasureKernel {
    static constexpr KernelTraits traits{.name = "measure",
                                         .purpose = "Sums the volume and the hash",
                                         .shape = KernelShape::blocks,
                                         .default_block_size = 256,
                                         .vector_forms = true,
                                         .cuts = true};
    static constexpr std::uint32_t item_pages = 128;

    struct Scratch {
        std::array<std::uint32_t, item_pages> changed;
        std::uint32_t count;
        std::array<EndSums, 3> changes;
    };

    StockView stock;
    std::uint32_t pages;             ///< The capacity of the pool.
    std::array<EndSums, 3>* changes; ///< The change of each field's total.

    DEXCUT_HD std::size_t size() const { return pages / item_pages; }
    static_assert(slab_items % item_pages == 0);

    template <class ThreadBlock>
    DEXCUT_HD void operator()(ThreadBlock block, Scratch& scratch, std::size_t item) const {
        block.each(1, [&](std::uint32_t) {
            scratch.count = 0;
            scratch.changes = {};
        });
        block.sync();
        block.each(item_pages, [&](std::uint32_t i) {
            // Pages that changed together are often adjacent, so this numbering spreads them over the thread blocks.
            // A large pool has blocks enough, and its tallies are quicker to read in longer rows.
            const std::uint32_t adjacent = size() > 1024 ? 16 : 2;
            const auto id = static_cast<std::uint32_t>((i / adjacent * size() + item) * adjacent + i % adjacent);
            if (stock.tallies[id].changed != 0) {
                scratch.changed[block.add(scratch.count, 1)] = id;
            }
        });
        block.sync();
        block.warps(scratch.count,
                    [&](auto warp, std::uint32_t i) { update(warp, scratch.changed[i], scratch.changes); });
        block.sync();
        // One instruction adds all the words, since atomics on one cache line take turns.
        block.each(scratch.count > 0 ? 3 * EndSums::words : 0, [&](std::uint32_t i) {
            if (const Counter change = scratch.changes[i / EndSums::words].word(i % EndSums::words); change != 0) {
                atomic_add((*changes)[i / EndSums::words].word(i % EndSums::words), change);
            }
        });
    }

  private:
    template <class Warp> DEXCUT_HD void update(Warp warp, std::uint32_t id, std::array<EndSums, 3>& totals) const {
        Page& page = stock.pages[id];
        const int counted = stock.tallies[id].field;
        EndSums before = counted != 0 ? page.sums : EndSums{};
        const int field = page.live ? page.place.axis + 1 : 0;
        EndSums now = page.live ? sums_of(warp, page) : EndSums{};
        warp.each_of(bits_below(EndSums::words), [&](int word) {
            if (counted != 0) {
                atomic_add(totals[counted - 1].word(word), 0 - before.word(word));
            }
            if (field != 0) {
                atomic_add(totals[field - 1].word(word), now.word(word));
            }
        });
        warp.once([&] {
            page.sums = now;
            stock.tallies[id] = {0, static_cast<std::uint8_t>(field)};
        });
    }

    template <class Warp> DEXCUT_HD EndSums sums_of(Warp warp, const Page& page) const {
        const TilePlace place = page.place;
        const Int3 start = place.ray_start(0);
        const Float3 along = from_field(Float3{0, 0, 1}, place.axis);
        const Counter first_name =
            (Counter{place.axis} << 40U) + (static_cast<Counter>(start.y) << 20U) + static_cast<Counter>(start.x) + 1;
        // Depths are summed from the tile's start, so that the sums of one page fit in 32 bits.
        int ends = 0;
        int leaving_ends = 0;
        int length = 0;
        int nodes = 0;
        std::int64_t correction = 0;
        Counter hash = 0;
        DEXCUT_UNROLL
        for (int row = 0; row < tile_rows; ++row) {
            const std::uint32_t leaving = stock.leaving(page, row);
            warp.each([&](int lane) {
                const int ray = row * warp_lanes + lane;
                const int depth = page.depth[ray];
                const int is_end = pick(depth != no_end, 1, 0);
                const int sign = pick((leaving & 1U << lane) != 0, is_end, -is_end);
                const int nodes_before = first_ray_from(depth);
                const Float3 normal = unpack_normal(page.normal[ray]).as<float>();
                const float part = dot(normal, along);
                const int share =
                    nearest_small_integer(part * part / dot(normal, normal) * static_cast<float>(share_scale));
                const Counter name = first_name + static_cast<Counter>((ray >> 4 << 20) + (ray & (brick_cells - 1)));
                ends += is_end;
                leaving_ends += sign;
                length += sign * depth;
                nodes += sign * nodes_before;
                // NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result): it fits, and is quicker so.
                correction += sign * (depth - nodes_before * steps_per_cell) * share;
                hash += mix_bits(mix_bits(name) + static_cast<Counter>(start.z + depth)) &
                        (0 - static_cast<Counter>(is_end));
            });
        }
        const auto total = [&](int sum) {
            return static_cast<Counter>(static_cast<std::int32_t>(warp.add(static_cast<std::uint32_t>(sum))));
        };
        const Counter balance = total(leaving_ends);
        return {total(ends), total(length) + balance * static_cast<Counter>(start.z),
                total(nodes) + balance * Counter{place.depth} * brick_cells, warp.sum(static_cast<Counter>(correction)),
                warp.sum(hash)};
    }
};

} // namespace dexcut
