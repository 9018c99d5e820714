// The kernel that finds the signed distance from each pixel's surface point to the designed part, for the colour map.
#pragma once

#include "compute/kernel.hpp"
#include "geometry/bvh_packet.hpp"
#include "picture/canvas.hpp"
#include "picture/lens.hpp"

#include <cstddef>

namespace dexcut {

struct DeviateKernel {
    static constexpr KernelTraits traits{.name = "deviate",
                                         .purpose = "Finds each pixel's distance from the designed part",
                                         .shape = KernelShape::warps,
                                         .default_block_size = 128,
                                         .launch_items = 1 << 14,
                                         .vector_forms = true,
                                         .plain_numbers = true};

    Lens lens;
    Canvas canvas;
    int samples; ///< The number of samples along a pixel's side.
    BvhView target;
    Frame frame; ///< The transform from view space to the target's BVH.
    float* distances;

    DEXCUT_HD std::size_t size() const {
        return static_cast<std::size_t>(packets_across()) * divide_up(canvas.height / samples, packet_height);
    }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        const int width = canvas.width / samples;
        const auto x_of = [&](int lane) {
            return static_cast<int>(item) % packets_across() * packet_width + lane % packet_width;
        };
        const auto y_of = [&](int lane) {
            return static_cast<int>(item) / packets_across() * packet_height + lane / packet_width;
        };
        const auto distance_of = [&](int lane) -> float& {
            return distances[std::ptrdiff_t{y_of(lane)} * width + x_of(lane)];
        };
        typename Warp::template Lanes<Float3> points{};
        const std::uint32_t shown = warp.ballot([&](int lane) {
            if (x_of(lane) >= width || y_of(lane) >= canvas.height / samples) {
                return false;
            }
            distance_of(lane) = 0;
            return find_point(x_of(lane), y_of(lane), points[lane]);
        });
        if (shown != 0) {
            PacketSearch<Warp>(warp, target, 0)
                .run(
                    shown, [&](int lane) { return points[lane]; },
                    [&](int lane, float distance) { distance_of(lane) = distance; });
        }
    }

  private:
    static constexpr int packet_width = 8;
    static constexpr int packet_height = warp_lanes / packet_width;

    DEXCUT_HD int packets_across() const { return divide_up(canvas.width / samples, packet_width); }

    /// Returns false if none of a pixel's samples shows the part.
    DEXCUT_HD bool find_point(int pixel_x, int pixel_y, Float3& point) const {
        DEXCUT_NO_UNROLL
        for (int i = 0; i < samples * samples; ++i) {
            const int x = pixel_x * samples + i % samples;
            const int y = pixel_y * samples + i / samples;
            const Sample sample = canvas.at(x, y);
            if (sample.showing() == SampleKind::front) {
                point = frame(lens.unproject(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F,
                                             lens.depth(sample.nearness())));
                return true;
            }
        }
        return false;
    }
};

} // namespace dexcut
