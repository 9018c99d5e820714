// The kernel that measures the overlap of a solid and the stock, and changes nothing. One thread block handles each
// column of tiles. On each ray the overlap is a list of dexels, whose ends belong either to the solid or to the stock.
#pragma once

#include "compute/kernel.hpp"
#include "cut/mesh_sweep/resolve_column.hpp"
#include "stock/measure_kernel.hpp"
#include "stock/ray_walk.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace dexcut {

/// Figures of the overlap's dexels in one field. Lengths are in steps, and sums that may be negative wrap around.
struct OverlapSums {
    enum Word : std::uint8_t {
        length,
        nodes, ///< This and `correction` give the volume, as in stock/measure_kernel.hpp.
        correction,
        moment_u, ///< The three moments are about the lattice's corner, and are shifted right by `moment_shift`.
        moment_v,
        moment_depth,
        pressed, ///< The solid's ends that face backward along the rays, less those that face forward.
        /// This and the next are maxima. It is the greatest distance of the solid's end of a dexel from the tangent
        /// plane of the stock's.
        deepest,
        longest,
        count
    };

    std::array<Counter, count> words;
};

struct ContactKernel {
    static constexpr KernelTraits traits{.name = "contact",
                                         .purpose = "Measures the overlap of a tool and the stock",
                                         .shape = KernelShape::blocks,
                                         .default_block_size = 256,
                                         .launch_items = 1 << 17,
                                         .vector_forms = true};

    struct Scratch {
        Column column;
        RasterScratch raster;
        OverlapSums sums;
    };

    ListedSolid solid;
    int moment_shift;
    std::array<OverlapSums, 3>* fields;

    DEXCUT_HD std::size_t size() const { return solid.items(); }

    template <class ThreadBlock>
    DEXCUT_HD void operator()(ThreadBlock block, Scratch& scratch, std::size_t item) const {
        block.each(OverlapSums::count, [&](std::uint32_t word) { scratch.sums.words[word] = 0; });
        solid.resolve<false>(block, scratch.column, scratch.raster, item, false, [&](TilePlace start, int) {
            block.warps(tile_rows, [&](auto warp, std::uint32_t row) { add_row(warp, scratch, start, row); });
            block.sync();
            block.each(OverlapSums::count,
                       [&](std::uint32_t word) { gather((*fields)[start.axis], word, scratch.sums.words[word]); });
        });
    }

  private:
    struct DexelEnd {
        int depth;
        std::uint32_t normal;
        bool is_solids;
    };

    static DEXCUT_HD void gather(OverlapSums& sums, std::uint32_t word, Counter value) {
        if (value != 0 && word < OverlapSums::deepest) {
            atomic_add(sums.words[word], value);
        } else if (value != 0) {
            atomic_max(sums.words[word], value);
        }
    }

    template <class Warp>
    DEXCUT_HD void add_row(Warp warp, Scratch& scratch, TilePlace start, std::uint32_t row) const {
        OverlapSums sums{};
        warp.each([&](int lane) {
            const int ray = static_cast<int>(row) * warp_lanes + lane;
            const Int3 place = start.ray_start(ray);
            const Spans spans(scratch.column, solid.overflow, ray);
            DEXCUT_NO_UNROLL
            for (std::uint32_t i = 0; i < spans.ends(); i += 2) {
                add_span({start.axis, place.x, place.y}, spans[i], spans[i + 1], sums);
            }
        });
        if (warp.max(static_cast<std::uint32_t>(sums.words[OverlapSums::longest])) == 0) {
            return;
        }
        DEXCUT_UNROLL
        for (std::uint32_t word = 0; word < OverlapSums::count; ++word) {
            Counter& value = sums.words[word];
            value = word < OverlapSums::deepest ? warp.sum(value) : warp.max(static_cast<std::uint32_t>(value));
        }
        warp.once([&] {
            DEXCUT_UNROLL
            for (std::uint32_t word = 0; word < OverlapSums::count; ++word) {
                gather(scratch.sums, word, sums.words[word]);
            }
        });
    }

    DEXCUT_HD void add_span(RayId ray, Crossing enters, Crossing leaves, OverlapSums& sums) const {
        DexelEnd open{crossing_depth(enters), crossing_payload(enters), true};
        const DexelEnd last{crossing_depth(leaves), crossing_payload(leaves), true};
        bool flips = false;
        const bool starts_inside = walk_ray(solid.stock, ray, open.depth, last.depth - 1, [&](const EndInPage& end) {
            const DexelEnd next{end.depth, end.normal(), false};
            if (end.leaves) {
                add_dexel(ray, open, next, sums);
            }
            open = next;
            flips = !flips;
        });
        if (starts_inside != flips) {
            add_dexel(ray, open, last, sums);
        }
    }

    DEXCUT_HD void add_dexel(RayId ray, DexelEnd low, DexelEnd high, OverlapSums& sums) const {
        const int length = high.depth - low.depth;
        const float low_cosine = magnitude(unit_normal(low.normal)[ray.axis]);
        const float high_cosine = magnitude(unit_normal(high.normal)[ray.axis]);
        if (static_cast<float>(length) * greater(low_cosine, high_cosine) <= sliver_steps + 0.5F) {
            return;
        }
        const auto add = [&](OverlapSums::Word word, std::int64_t value) {
            sums.words[word] += static_cast<Counter>(value);
        };
        const auto correction = [](int depth, float cosine) {
            return std::int64_t{depth - first_ray_from(depth) * steps_per_cell} *
                   nearest_small_integer(cosine * cosine * static_cast<float>(share_scale));
        };
        add(OverlapSums::length, length);
        add(OverlapSums::nodes, first_ray_from(high.depth) - first_ray_from(low.depth));
        add(OverlapSums::correction, correction(high.depth, high_cosine) - correction(low.depth, low_cosine));
        add(OverlapSums::moment_u, std::int64_t{length} * ray_centre(ray.u) >> moment_shift);
        add(OverlapSums::moment_v, std::int64_t{length} * ray_centre(ray.v) >> moment_shift);
        add(OverlapSums::moment_depth, std::int64_t{length} * (low.depth + high.depth) >> (moment_shift + 1));
        add(OverlapSums::pressed, (low.is_solids ? 1 : 0) - (high.is_solids ? 1 : 0));
        const float cosine = low.is_solids == high.is_solids ? 0 : (low.is_solids ? high_cosine : low_cosine);
        Counter& deepest = sums.words[OverlapSums::deepest];
        Counter& longest = sums.words[OverlapSums::longest];
        deepest = greater(deepest, static_cast<Counter>(static_cast<float>(length) * cosine));
        longest = greater(longest, static_cast<Counter>(length));
    }
};

} // namespace dexcut
