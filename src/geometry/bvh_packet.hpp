// Finds the signed distances of 32 nearby points from a mesh, with one walk of its BVH for the whole warp. The warp
// enters every node that any lane needs, so the lanes never branch apart and all read the same memory.
#pragma once

#include "compute/warp.hpp"
#include "geometry/bvh_view.hpp"

namespace dexcut {

template <class Warp> class PacketSearch {
  public:
    template <class T> using Lanes = typename Warp::template Lanes<T>;

    /// A distance whose magnitude is less than `ignored` counts as 0.
    DEXCUT_HD PacketSearch(Warp warp, const BvhView& tree, float ignored)
        : warp_(warp), tree_(tree), ignored_(ignored) {}

    /// Calls `report(lane, distance)` for each of `lanes` whose distance is not 0. The walk starts where the one before
    /// it ended, so it is far shorter if the points are near those of the last call.
    template <class Point, class Report> DEXCUT_HD void run(std::uint32_t lanes, Point point_of, Report report) {
        warp_.each_independent([&](int lane) {
            const Float3 point = point_of(lane);
            x_[lane] = point.x;
            y_[lane] = point.y;
            z_[lane] = point.z;
            squares_[lane] = pick((lanes & 1U << lane) != 0, 1e30F, 0.0F);
            nearest_[lane] = 0;
        });
        walk();
        warp_.each_of(unsettled(),
                      [&](int lane) { report(lane, tree_.signed_distance_by(nearest_[lane], point(lane))); });
        start_ = tree_.leaf_of(warp_.read(nearest_, highest_bit(lanes)));
    }

  private:
    DEXCUT_HD Float3 point(int lane) const { return {x_[lane], y_[lane], z_[lane]}; }

    DEXCUT_HD std::uint32_t unsettled() const {
        return warp_.ballot_independent([&](int lane) { return squares_[lane] > 0; });
    }

    DEXCUT_HD bool is_needed(std::uint32_t node) const {
        const BvhBox box = tree_.boxes[node];
        return warp_.ballot_independent([&](int lane) { return box.square_to(point(lane)) < squares_[lane]; }) != 0;
    }

    DEXCUT_HD void walk() {
        const std::uint32_t leaves = 1U << tree_.depth;
        // Bit i is set if the sibling of the node's ancestor i levels up is still to be searched.
        std::uint32_t pending = bits_below(highest_bit(start_));
        DEXCUT_NO_UNROLL
        for (std::uint32_t node = start_; node != 0;) {
            if (node >= leaves) {
                visit_leaf(node - leaves);
                pending = unsettled() != 0 ? pending : 0;
            } else if (descend(node, pending)) {
                continue;
            }
            node = next_pending(node, pending);
        }
    }

    /// Steps to the child that more lanes are nearer to. Returns false if no lane needs either.
    DEXCUT_HD bool descend(std::uint32_t& node, std::uint32_t& pending) const {
        const BvhBox left = tree_.boxes[std::size_t{2} * node];
        const BvhBox right = tree_.boxes[std::size_t{2} * node + 1];
        Lanes<float> to_left;
        Lanes<float> to_right;
        warp_.each_independent([&](int lane) {
            to_left[lane] = left.square_to(point(lane));
            to_right[lane] = right.square_to(point(lane));
        });
        const std::uint32_t lefts = warp_.ballot_independent([&](int lane) { return to_left[lane] < squares_[lane]; });
        const std::uint32_t rights =
            warp_.ballot_independent([&](int lane) { return to_right[lane] < squares_[lane]; });
        if ((lefts | rights) == 0) {
            return false;
        }
        const std::uint32_t prefer_right =
            rights & warp_.ballot_independent([&](int lane) { return to_right[lane] < to_left[lane]; });
        node = 2 * node + (2 * count_bits(prefer_right) > count_bits(lefts | rights) ? 1 : 0);
        pending = 2 * pending + (lefts != 0 && rights != 0 ? 1 : 0);
        return true;
    }

    /// Returns 0 if no node is left that a lane needs.
    DEXCUT_HD std::uint32_t next_pending(std::uint32_t node, std::uint32_t& pending) const {
        DEXCUT_NO_UNROLL
        while (pending != 0) {
            const int levels = lowest_bit(pending);
            node = node >> levels ^ 1U;
            pending = pending >> levels ^ 1U;
            if (is_needed(node)) {
                return node;
            }
        }
        return 0;
    }

    DEXCUT_HD void visit_leaf(std::uint32_t leaf) {
        DEXCUT_NO_UNROLL
        for (std::uint32_t index = tree_.leaf_start(leaf); index < tree_.leaf_start(leaf + 1); ++index) {
            visit_triangle(index);
        }
    }

    DEXCUT_HD void visit_triangle(std::uint32_t index) {
        const auto inverse = [](float square) { return inverse_of(clamped(square, 1e-30F, 1e30F)); };
        const BvhTriangle corners = tree_.triangles[index];
        const Float3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const float inverse_size = inverse(dot(normal, normal));
        Lanes<float> to_plane;
        if (warp_.ballot_independent([&](int lane) {
                const float height = dot(normal, point(lane) - corners[0]);
                to_plane[lane] = height * height * inverse_size;
                return to_plane[lane] < squares_[lane];
            }) == 0) {
            return;
        }
        Lanes<float> to_rim;
        Lanes<float> inset; // It is above 0 if the point lies over the face.
        warp_.each_independent([&](int lane) { to_rim[lane] = inset[lane] = 1e30F; });
        DEXCUT_UNROLL
        for (int i = 0; i < 3; ++i) {
            const Float3 corner = corners[i];
            const Float3 side = corners[(i + 1) % 3] - corner;
            const Float3 inward = cross(normal, side);
            const float inverse_square = inverse(dot(side, side));
            warp_.each_independent([&](int lane) {
                const Float3 offset = point(lane) - corner;
                const Float3 away = offset - side * clamped(dot(offset, side) * inverse_square, 0.0F, 1.0F);
                to_rim[lane] = lesser(to_rim[lane], dot(away, away));
                inset[lane] = lesser(inset[lane], dot(inward, offset));
            });
        }
        warp_.each_independent([&, least = ignored_ * ignored_](int lane) {
            const float square = pick(inset[lane] > 0, to_plane[lane], to_rim[lane]);
            nearest_[lane] = pick(square < squares_[lane], index, nearest_[lane]);
            squares_[lane] = pick(square < least, 0.0F, lesser(squares_[lane], square));
        });
    }

    Warp warp_;
    const BvhView& tree_;
    float ignored_;
    std::uint32_t start_ = 1;
    Lanes<float> x_;
    Lanes<float> y_;
    Lanes<float> z_;
    Lanes<float> squares_; ///< The squared distance to the nearest triangle so far. It is 0 for a lane that is done.
    Lanes<std::uint32_t> nearest_;
};

} // namespace dexcut
