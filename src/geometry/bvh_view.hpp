// A bounding volume hierarchy (BVH) over a mesh's triangles, stored in flat arrays. Kernels use it to find a point's
// signed distance from the mesh and the first triangle that a ray hits.
//
// The tree is a complete binary tree, so it needs no links. Node 1 is the root, node i has the children 2i and 2i + 1,
// and each leaf has an equal share of the triangles. Positions are in millimetres from the tree's own origin.
#pragma once

#include "geometry/normal.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// This depth is enough for any mesh whose triangles can be numbered in 32 bits.
constexpr int max_bvh_depth = 31;

struct alignas(8) BvhBox {
    Float3 low;
    Float3 high;

    /// Returns the squared distance to a point.
    DEXCUT_HD float square_to(Float3 point) const {
        const Float3 gap = highest(highest(low - point, point - high), Float3{});
        return dot(gap, gap);
    }
};

using BvhTriangle = std::array<Float3, 3>;

/// The packed normals at a triangle's corners and sides. They tell whether a point is inside the mesh when the nearest
/// place to it is on the triangle's boundary (Baerentzen and Aanaes, "Signed distance computation using the angle
/// weighted pseudonormal", 2005).
struct RimNormals {
    std::array<std::uint32_t, 3> corners;
    std::array<std::uint32_t, 3> sides; ///< Side i runs from corner i to the next corner.
};

struct RayHit {
    float distance; ///< This is negative if the ray misses.
    Float3 normal;  ///< This need not have unit length.
};

struct BvhView {
    const BvhBox* boxes; ///< This is null if there is no tree.
    const BvhTriangle* triangles;
    const RimNormals* rims; ///< Only `signed_distance` needs these.
    std::uint32_t count;
    int depth;

    DEXCUT_HD std::uint32_t leaf_start(std::uint32_t leaf) const {
        return static_cast<std::uint32_t>(std::uint64_t{leaf} * count >> depth);
    }

    /// Returns the node that holds a triangle.
    DEXCUT_HD std::uint32_t leaf_of(std::uint32_t triangle) const {
        return (1U << depth) + static_cast<std::uint32_t>((((std::uint64_t{triangle} + 1) << depth) - 1) / count);
    }

    /// Returns the distance from the point to the mesh, which is negative inside the mesh.
    DEXCUT_HD float signed_distance(Float3 point) const {
        Nearest best{1e30F, {}, 0, 0};
        walk([&](const BvhBox& box) { return box.square_to(point); }, best.square,
             [&](std::uint32_t index) { approach(point, index, best); });
        return with_sign(best);
    }

    /// Works like `signed_distance`, for a point whose nearest triangle is known.
    DEXCUT_HD float signed_distance_by(std::uint32_t triangle, Float3 point) const {
        Nearest best{1e30F, {}, 0, 0};
        approach(point, triangle, best);
        return with_sign(best);
    }

    /// Finds the first triangle that the ray hits from the front. `direction` must have unit length.
    DEXCUT_HD RayHit first_hit(Float3 origin, Float3 direction) const {
        const auto inverted = [](float part) { return 1 / (magnitude(part) > 1e-12F ? part : 1e-12F); };
        const Float3 inverse{inverted(direction.x), inverted(direction.y), inverted(direction.z)};
        float nearest = 1e30F;
        Float3 normal;
        const auto entry = [&](const BvhBox& box) {
            const auto times = [&](Float3 corner) {
                return Float3{(corner.x - origin.x) * inverse.x, (corner.y - origin.y) * inverse.y,
                              (corner.z - origin.z) * inverse.z};
            };
            const float enters = greater(largest(lowest(times(box.low), times(box.high))), 0.0F);
            return enters <= smallest(highest(times(box.low), times(box.high))) * 1.00001F ? enters : 1e30F;
        };
        walk(entry, nearest, [&](std::uint32_t index) {
            const BvhTriangle& t = triangles[index];
            const Float3 u = t[1] - t[0];
            const Float3 v = t[2] - t[0];
            const Float3 outward = cross(u, v);
            const Float3 turn = cross(origin - t[0], direction);
            const float facing = -dot(direction, outward);
            const float of_u = dot(v, turn);
            const float of_v = -dot(u, turn);
            const float height = dot(origin - t[0], outward);
            // Each triangle is enlarged very slightly, so that no ray slips between two of them.
            const float slack = 1e-5F * facing;
            if (facing > 0 && height > 0 && lesser(of_u, of_v) >= -slack && of_u + of_v <= facing + slack &&
                height < nearest * facing) {
                nearest = height / facing;
                normal = outward;
            }
        });
        return {nearest < 1e30F ? nearest : -1, normal};
    }

  private:
    struct Nearest {
        float square;
        Float3 away;
        std::uint32_t triangle;
        /// Says where on the triangle the nearest place is: 0 for the face, 1 to 3 for a side, and 4 to 6 for a corner.
        int part;
    };

    DEXCUT_HD float with_sign(const Nearest& best) const {
        const BvhTriangle& t = triangles[best.triangle];
        const Float3 normal = best.part == 0
                                  ? cross(t[1] - t[0], t[2] - t[0])
                                  : unpack_normal(best.part <= 3 ? rims[best.triangle].sides[best.part - 1]
                                                                 : rims[best.triangle].corners[best.part - 4])
                                        .as<float>();
        return dot(normal, best.away) < 0 ? -std::sqrt(best.square) : std::sqrt(best.square);
    }

    /// Calls `visit` for the triangles of each leaf whose `cost` is less than `best`. Of two children, the one with the
    /// lower cost is searched first. `visit` may lower `best`, which prunes the rest of the search.
    template <class Cost, class Visit> DEXCUT_HD void walk(Cost cost, const float& best, Visit visit) const {
        std::array<std::uint32_t, max_bvh_depth> waiting;
        std::array<float, max_bvh_depth> costs;
        int held = 0;
        const std::uint32_t leaves = 1U << depth;
        DEXCUT_NO_UNROLL
        for (std::uint32_t node = 1; node != 0;) {
            if (node < leaves) {
                // NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result)
                const float left = cost(boxes[2 * node]);
                const float right = cost(boxes[2 * node + 1]);
                node = 2 * node + (right < left ? 1 : 0);
                waiting[held] = node ^ 1U;
                costs[held] = greater(left, right);
                held += costs[held] < best ? 1 : 0;
                if (lesser(left, right) < best) {
                    continue;
                }
            } else {
                DEXCUT_NO_UNROLL
                for (std::uint32_t index = leaf_start(node - leaves); index < leaf_start(node - leaves + 1) && best > 0;
                     ++index) {
                    visit(index);
                }
            }
            for (node = 0; node == 0 && held > 0;) {
                --held;
                node = costs[held] < best ? waiting[held] : 0;
            }
        }
    }

    DEXCUT_HD void approach(Float3 point, std::uint32_t index, Nearest& best) const {
        const BvhTriangle t = triangles[index];
        const Float3 normal = cross(t[1] - t[0], t[2] - t[0]);
        const float size = dot(normal, normal);
        const float height = dot(normal, point - t[0]);
        if (height * height > best.square * size) {
            return;
        }
        bool over_face = size > 0;
        DEXCUT_UNROLL
        for (int i = 0; i < 3; ++i) {
            const Float3 side = t[(i + 1) % 3] - t[i];
            const Float3 offset = point - t[i];
            if (!(dot(cross(side, offset), normal) > 0)) {
                over_face = false;
                const float along = clamped(dot(offset, side) / greater(dot(side, side), 1e-30F), 0.0F, 1.0F);
                const Float3 away = offset - side * along;
                if (dot(away, away) < best.square) {
                    best = {dot(away, away), away, index, along == 0 ? 4 + i : (along == 1 ? 4 + (i + 1) % 3 : 1 + i)};
                }
            }
        }
        if (over_face) {
            best = {height * height / size, normal * height, index, 0};
        }
    }
};

} // namespace dexcut
