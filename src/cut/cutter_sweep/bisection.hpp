// The bisection that the sweeps of a torus use, since they have no closed form. It works on a group of lanes in step,
// which lets the CPU vectorise it. The group is either a whole warp or a single lane.
#pragma once

#include "cut/cutter_sweep/sweep_segment.hpp"

namespace dexcut {

/// Has the part of the warp interface that the searches use, for one ray on its own.
struct SingleLane {
    template <class T> struct Lanes {
        T own;

        DEXCUT_HD T& operator[](int /*lane*/) { return own; }
        DEXCUT_HD const T& operator[](int /*lane*/) const { return own; }
    };

    template <class Work> static DEXCUT_HD void each_independent(Work work) { work(0); }
    template <class Work> static DEXCUT_HD std::uint32_t ballot_independent(Work work) { return work(0) ? 1 : 0; }
};

template <class Group> using LaneFloats = typename Group::template Lanes<float>;

/// An interval on each lane. A lane whose `low` is above its `high` takes no part.
template <class Group> struct Brackets {
    LaneFloats<Group> low;
    LaneFloats<Group> high;

    DEXCUT_HD float middle(int lane) const { return (low[lane] + high[lane]) * 0.5F; }

    /// Narrows each interval to within `tolerance` of the point at which `goes_on(lane, point, counts)` turns false.
    /// `counts` is false on a call that is made only to keep the lanes in step.
    template <class GoesOn> DEXCUT_HD void bisect(Group group, float tolerance, GoesOn goes_on) {
        if (group.ballot_independent([&](int lane) {
                const bool counts = low[lane] <= high[lane];
                low[lane] = pick(every(counts, goes_on(lane, high[lane], counts)), high[lane], low[lane]);
                return low[lane] < high[lane];
            }) == 0) {
            return;
        }
        std::uint32_t open = group.ballot_independent([&](int lane) {
            const bool counts = low[lane] < high[lane];
            high[lane] = pick(every(counts, !goes_on(lane, low[lane], counts)), low[lane], high[lane]);
            return high[lane] - low[lane] > tolerance;
        });
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 24 && open != 0; ++i) {
            open = group.ballot_independent([&](int lane) {
                const bool counts = high[lane] - low[lane] > tolerance;
                const float point = middle(lane);
                const bool later = goes_on(lane, point, counts);
                low[lane] = pick(every(counts, later), point, low[lane]);
                high[lane] = pick(every(counts, !later), point, high[lane]);
                return high[lane] - low[lane] > tolerance;
            });
        }
    }
};

/// What the bisection for a torus finds about one ray's two ends. Each sweep says what its values are.
struct Moments {
    float enter;
    float leave;
};

template <class Group> struct LaneMoments {
    LaneFloats<Group> enter;
    LaneFloats<Group> leave;

    DEXCUT_HD Moments operator[](int lane) const { return {enter[lane], leave[lane]}; }
};

/// Returns the error, as a fraction of the segment, that is allowed in a torus's moment of contact. An error of d along
/// the travel leaves the surface short by d^2 / 2r, for a corner of radius r, so this keeps it within half a step.
DEXCUT_HD float torus_tolerance(const SweepSegment& segment, const Piece& piece) {
    return 0.7F * root_or_zero(piece.arc_radius) * segment.inverse_distance;
}

} // namespace dexcut
