// The space that a profile passes through on one chord of a move, and a point's distance from that space.
#pragma once

#include "interference/convex_polygon.hpp"
#include "interference/profile.hpp"
#include "toolpath/program_path.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace dexcut {

/// Arcs and turns are divided into chords that stay within this many millimetres of the true path.
constexpr double sweep_tolerance = 0.002;

/// Orders the chords of a job. A chord's index within its move is added to the move's own value.
using SweepOrder = std::uint64_t;
constexpr SweepOrder order_of(std::size_t move) { return SweepOrder{move} << 32U; }
constexpr std::size_t move_of(SweepOrder order) { return order >> 32U; }

/// A tool that keeps its axis sweeps a convex space. One that turns is treated as if it kept the axis that it has half
/// way. That is wrong by at most `wobble` times a point's distance from the tip, and halving the sweep halves the
/// error.
struct Sweep {
    Double3 from;
    Double3 to;
    Double3 axis{0, 0, 1};
    Double3 turn{}; ///< The axis of the tool's rotation during the sweep, times its angle in radians.
    SweepOrder order = 0;

    static Sweep between(const Pose& start, const Pose& end, SweepOrder order = 0);

    Double3 travel() const { return to - from; }
    Double3 tip_at(double time) const { return from + travel() * time; }
    double wobble() const { return turn == Double3{} ? 0 : length(cross(turn, axis)) / 2; }
    /// Returns how far the turning can move the tool at `point`.
    double error_at(Double3 point) const {
        return turn == Double3{} ? 0 : wobble() * greater(length(point - from), length(point - to));
    }
    /// Returns how far the tip travels across the tool's axis.
    double sideways() const { return length(cross(travel(), axis)); }
    /// Returns true if the tool goes straight up its own axis.
    bool rises() const { return sideways() == 0 && dot(travel(), axis) > 0; }
    /// Returns the tool's axis at a fraction of the sweep.
    Double3 axis_at(double time) const;
    std::array<Sweep, 2> halves() const;
    /// Returns a height above which the tool is never in the region.
    double height_in(const Profile& profile, const Box& region) const;
    /// Returns a distance from the tip beyond which the tool is never in the region.
    double reach_in(const Profile& profile, const Box& region) const {
        return length(Planar{profile.high().u, height_in(profile, region)});
    }
    /// Returns a box that holds what the profile sweeps, if the turning is ignored.
    Box bounds(const Profile& profile) const;
};

/// Appends the chords of a move, which is number `in_job` of its job. A retract goes on, and an arrival starts, far
/// beyond the stock, since a fixture may stand above it.
void append_sweeps(const ProgramPath& path, std::size_t move, std::size_t in_job, std::vector<Sweep>& sweeps);

/// The signed distance of a point from a swept profile, and the plane that separates them best.
struct Separation {
    double distance;
    /// No point is nearer to the swept profile than its height above this, whose normal points away from the tool.
    HalfSpace tangent;
    double time;   ///< The tool is nearest at this fraction of the sweep.
    double radius; ///< The point is then this far from the tool's axis.

    /// Returns a half-space that holds every point that is no further from the swept profile than `limit`.
    HalfSpace within(double limit) const { return {tangent.normal, tangent.offset + limit}; }
};

/// Measures from a profile that stands still.
Separation separation(const Profile& profile, Double3 tip, Double3 axis, Double3 point);
/// Measures from a swept profile, to within `precision` millimetres. The tangent is valid at any precision.
Separation separation(const Profile& profile, const Sweep& sweep, Double3 point, double precision = 1e-4);

} // namespace dexcut
