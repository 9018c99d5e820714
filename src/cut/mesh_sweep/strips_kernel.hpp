// The kernel that adds large faces to the lists of their columns. One warp handles each strip, which is one row of the
// columns under one face.
#pragma once

#include "cut/mesh_sweep/faces_kernel.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

struct StripsKernel {
    static constexpr KernelTraits traits{.name = "strips",
                                         .purpose = "Lists the large triangles under each column of rays",
                                         .shape = KernelShape::queue,
                                         .default_block_size = 128,
                                         .cuts = true};

    SweptMesh mesh;
    Windows windows;
    FaceLists lists;
    Queue<Strip> strips;

    DEXCUT_HD std::size_t size() const { return lesser(lists.result->strips, strips.capacity); }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        const Strip strip = strips.items[item];
        const Corners p = mesh.path != nullptr ? mesh.corners<true>(strip.face) : mesh.corners<false>(strip.face);
        const Corners seen{to_field(p.a, strip.axis), to_field(p.b, strip.axis), to_field(p.c, strip.axis)};
        if (seen.normal().z == 0) {
            return;
        }
        const Window& window = windows.fields[strip.axis];
        const Rays rays = rays_across(seen, strip.v);
        if (rays.from >= rays.to) {
            return;
        }
        const int last = lesser((rays.to - 1) / brick_cells, window.high.x - 1);
        DEXCUT_NO_UNROLL
        for (int u = greater(rays.from / brick_cells, window.low.x); u <= last; u += warp_lanes) {
            const std::uint32_t lanes = bits_below(last - u + 1);
            typename Warp::template Lanes<Counter> places;
            warp.each_of(lanes, [&](int lane) { places[lane] = lists.lengthen(window.column(u + lane, strip.v)); });
            warp.each_of(lanes, [&](int lane) { lists.put(places[lane], {strip.face, 1}); });
        }
    }

  private:
    struct Rays {
        int from;
        int to;
    };

    /// Returns the range of u in which the triangle may cover rays, within one row of columns. The cost of a long,
    /// thin, slanted face therefore follows its length, and not the area of its bounding box.
    static DEXCUT_HD Rays rays_across(const Corners& p, int row) {
        // Rounding to float moves a coordinate by up to 64 steps; the margin covers a few such errors.
        constexpr int margin = 512;
        const int top = ray_centre(row * brick_cells);
        const int bottom = ray_centre(row * brick_cells + brick_cells - 1);
        int low = guard_steps;
        int high = -guard_steps;
        const auto clip_edge = [&](Int3 from, Int3 to) {
            if (greater(from.y, to.y) < top || lesser(from.y, to.y) > bottom || from.y == to.y) {
                return; // The ends of an edge along u also belong to the other two edges.
            }
            const float slope = static_cast<float>(to.x - from.x) / static_cast<float>(to.y - from.y);
            const int u0 = from.x + static_cast<int>(slope * static_cast<float>(clamped(from.y, top, bottom) - from.y));
            const int u1 = from.x + static_cast<int>(slope * static_cast<float>(clamped(to.y, top, bottom) - from.y));
            low = lesser(low, lesser(u0, u1));
            high = greater(high, greater(u0, u1));
        };
        clip_edge(p.a, p.b);
        clip_edge(p.b, p.c);
        clip_edge(p.c, p.a);
        return {first_ray_from(low - margin), first_ray_from(high + margin)};
    }
};

} // namespace dexcut
