// The kernel that measures each end's distance from the target, which is the designed part.
#pragma once

#include "compute/kernel.hpp"
#include "cut/cutter_sweep/segment_results.hpp"
#include "geometry/bvh_view.hpp"
#include "picture/lens.hpp"
#include "stock/ray_walk.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

/// The worst faults among the ends of one page. It must start zeroed.
struct PageFaults {
    CollisionPoint excess;
    /// The move that left the excess is in the low 32 bits. The top 16 bits hold the same depth as `excess`, so that an
    /// atomic maximum picks a move of that depth.
    Counter excess_move;
    TilePlace place; ///< It is set only if the page has a gouge or excess.
    std::uint64_t gouged;
};

struct CompareKernel {
    static constexpr KernelTraits traits{.name = "compare",
                                         .purpose = "Finds each end's distance from the designed part",
                                         .shape = KernelShape::threads,
                                         .default_block_size = 128};

    StockView stock;
    BvhView target;
    Frame frame; ///< The transform from cells of the lattice to the coordinates of the target's tree.
    float tolerance;
    float steps_per_millimetre;
    PageFaults* pages;
    CollisionPoint* gouges; ///< The deepest gouge of each move. Entry 0 is for the raw stock.
    std::uint32_t moves;

    std::uint32_t first_page;
    std::uint32_t page_count;

    /// An item is 4 x 4 rays. Each search starts where the one for the ray beside it has ended.
    static constexpr int item_side = 4;
    static constexpr std::size_t page_items = tile_rays / (item_side * item_side);

    DEXCUT_HD std::size_t size() const { return page_count * page_items; }

    DEXCUT_HD void operator()(std::size_t item) const {
        const std::uint32_t id = first_page + static_cast<std::uint32_t>(item / page_items);
        const Page& page = stock.pages[id];
        const auto square = static_cast<int>(item % page_items);
        std::uint32_t node = 1;
        DEXCUT_NO_UNROLL
        for (int i = page.live ? 0 : item_side * item_side; i < item_side * item_side; ++i) {
            const int v = i / item_side;
            const int u = v % 2 == 0 ? i % item_side : item_side - 1 - i % item_side;
            const int ray = (square / item_side * item_side + v) * brick_cells + square % item_side * item_side + u;
            if (page.depth[ray] != no_end) {
                measure(page, ray, pages[id], node);
            }
        }
    }

  private:
    DEXCUT_HD void measure(const Page& page, int ray, PageFaults& faults, std::uint32_t& node) const {
        const int axis = page.place.axis;
        const Int3 start = page.place.ray_start(ray);
        const int depth = start.z + page.depth[ray];
        const Int3 place = from_field(Int3{ray_centre(start.x), ray_centre(start.y), depth}, axis);
        const float distance = target.signed_distance(frame(place.as<float>() / steps_per_cell), tolerance, node);
        if (!(magnitude(distance) > tolerance) ||
            (distance > 0 && bounds_sliver({axis, start.x, start.y}, depth, page.normal[ray]))) {
            return;
        }
        const Counter touch = CollisionPoint::of(magnitude(distance) * steps_per_millimetre, place).bits;
        const std::uint32_t move = page.move[ray] <= moves ? page.move[ray] : raw_stock;
        faults.place = page.place;
        if (distance < 0) {
            faults.gouged = 1;
            raise(gouges[move].bits, touch);
        } else {
            raise(faults.excess.bits, touch);
            raise(faults.excess_move, touch >> 48U << 48U | move);
        }
    }

    static DEXCUT_HD void raise(Counter& held, Counter value) {
        if (value > glance(held)) {
            atomic_max(held, value);
        }
    }

    DEXCUT_HD bool bounds_sliver(RayId ray, int depth, std::uint32_t normal) const {
        const int reach =
            static_cast<int>((sliver_steps + 0.5F) / greater(magnitude(unit_normal(normal)[ray.axis]), 0.01F));
        int ends = 0;
        walk_ray(stock, ray, depth - reach - 1, depth + reach, [&](const EndInPage&) { ++ends; });
        return ends > 1;
    }
};

} // namespace dexcut
