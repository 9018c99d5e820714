// Finds where rays meet the volume that a tilted torus sweeps. The distance from that volume is convex along a ray, so
// Newton steps from outside never overshoot its surface. All vectors are in the tool's frame.
#pragma once

#include "cut/cutter_sweep/bisection.hpp"

namespace dexcut {

/// The depths between which a span must be right. Beyond them it need only end on the right side.
struct DepthRange {
    float low = -Span::far;
    float high = Span::far;
};

/// The rays of a group of lanes, and one end of each one's span.
template <class Group> struct TorusRays {
    std::array<LaneFloats<Group>, 3> starts;
    /// The search moves an end outward if it finds the torus there.
    LaneFloats<Group> depths;
    /// For an end on the torus, how far the tool has then travelled. It is negative for any other end.
    LaneFloats<Group> travels;

    DEXCUT_HD Float3 start(int lane) const { return {starts[0][lane], starts[1][lane], starts[2][lane]}; }
    DEXCUT_HD void set_start(int lane, Float3 point) {
        starts[0][lane] = point.x;
        starts[1][lane] = point.y;
        starts[2][lane] = point.z;
    }
};

struct TorusSearch {
    Piece piece;
    Float3 way;     ///< The direction of the rays.
    Float3 heading; ///< The direction of travel, as a unit vector or zero.
    float distance;
    float graze;

    /// `side` is -1 for the ends at which the rays enter, and 1 for those at which they leave.
    template <class Group> DEXCUT_HD void run(Group group, TorusRays<Group>& rays, float side, DepthRange range) const {
        // Depths are multiplied by `side` here, so that the search always runs downward.
        const float outer = side > 0 ? range.high : -range.low;
        const float inner = side > 0 ? range.low : -range.high;
        const float tolerance = 0.5F * root_or_zero(piece.arc_radius);
        LaneFloats<Group> depths;
        Brackets<Group> travels;
        const auto go_on = [&](int lane, bool may) {
            const bool goes = every(may, greater(side * depths[lane], side * rays.depths[lane]) >= inner);
            travels.high[lane] = pick(goes, distance, -1.0F);
            return goes;
        };
        std::uint32_t open = group.ballot_independent([&](int lane) {
            const Float3 middle = heading * (distance / 2) + Float3{0, 0, piece.centre_height} - rays.start(lane);
            const float nearest = dot(middle, way);
            const float square = chord_square(reach(), length(middle - way * nearest));
            depths[lane] = nearest + side * root_or_zero(square);
            rays.travels[lane] = -1;
            return go_on(lane, every(square > 0, side * rays.depths[lane] <= outer));
        });
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 40 && open != 0; ++i) {
            travels.low = {};
            travels.bisect(group, tolerance, [&](int lane, float travelled, bool /*counts*/) {
                return comes_nearer(rays.start(lane) + way * depths[lane] - heading * travelled);
            });
            open = group.ballot_independent([&](int lane) {
                const bool counts = travels.high[lane] >= 0;
                const float travelled = travels.middle(lane);
                // GCC does not vectorise the loop if this is const.
                Step step = step_from(rays.start(lane), depths[lane], travelled, side);
                const bool is_end = every(counts, step.is_on_piece, side * depths[lane] >= side * rays.depths[lane]);
                rays.depths[lane] = pick(is_end, depths[lane], rays.depths[lane]);
                rays.travels[lane] = pick(is_end, travelled, rays.travels[lane]);
                const bool goes = every(counts, step.goes_on);
                depths[lane] -= pick(goes, side * step.size, 0.0F);
                return go_on(lane, goes);
            });
        }
    }

  private:
    struct Step {
        bool is_on_piece;
        bool goes_on;
        float size;
    };

    /// Returns the radius of a ball that holds the swept torus.
    DEXCUT_HD float reach() const { return piece.centre_radius + piece.arc_radius + distance / 2 + 2; }

    DEXCUT_HD float radius_beyond_core(Float3 point) const {
        return greater(root_or_zero(point.x * point.x + point.y * point.y), piece.centre_radius);
    }

    /// Returns whether the moving torus is coming nearer to a point.
    DEXCUT_HD bool comes_nearer(Float3 point) const {
        const float radius = radius_beyond_core(point);
        return (radius - piece.centre_radius) * (point.x * heading.x + point.y * heading.y) +
                   radius * ((point.z - piece.centre_height) * heading.z) >
               0;
    }

    DEXCUT_HD Step step_from(Float3 start, float depth, float travelled, float side) const {
        const Float3 point = start + way * depth - heading * travelled;
        // This is the vector to the point from the nearest point of the flat disc at the torus's core.
        const float outside = 1 - piece.centre_radius / radius_beyond_core(point);
        const Float3 away{point.x * outside, point.y * outside, point.z - piece.centre_height};
        const float apart = root_or_zero(dot(away, away));
        const float along = pick(lesser(travelled, distance - travelled) > 0, dot(away, heading), 0.0F);
        const float approach = side * dot(away - heading * along, way);
        const float size = (apart - piece.arc_radius) * apart / approach;
        const bool touches = apart <= piece.arc_radius + graze;
        const float height = start.z - heading.z * travelled + way.z * depth;
        return {every(touches, height >= piece.bottom - graze, height <= piece.top + graze),
                every(!touches, approach > 0, size < 2 * reach()), size};
    }
};

} // namespace dexcut
