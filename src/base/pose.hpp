// Rotations and tool poses. These are for the host only, because kernels never use trigonometric functions.
#pragma once

#include "base/vec.hpp"

#include <cstddef>
#include <optional>

namespace dexcut {

/// No coordinate of a mesh or a pose may be further from 0 than this many millimetres.
constexpr double max_coordinate = 1e9;

/// A rotation, stored as a unit quaternion.
struct Rotation {
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 1;

    /// Makes a right-handed rotation about `axis`, which must have unit length.
    static Rotation about(Double3 axis, double radians);
    /// Makes the rotation that turns about the fixed X axis, then the fixed Y axis and then the fixed Z axis.
    static Rotation from_degrees(Double3 angles);

    /// Converts a matrix, which must be a pure rotation.
    static Rotation of(const Mat3& matrix);

    Double3 degrees() const;
    Mat3 matrix() const;
    Rotation inverse() const { return {-x, -y, -z, w}; }
    double norm() const;
    /// Returns the quaternion scaled to unit length. One that already has unit length is returned bit for bit, so that
    /// a recorded pose replays exactly.
    Rotation unit() const;

    friend bool operator==(const Rotation&, const Rotation&) = default;
};

/// Returns the rotation that applies `b` first and then `a`.
Rotation operator*(const Rotation& a, const Rotation& b);

/// The axis and angle of the shortest turn from one rotation to another.
struct Turn {
    Double3 axis{0, 0, 1};
    double radians = 0;
};

Turn turn_between(const Rotation& from, const Rotation& to);

/// The position of the tool's tip, and the tool's rotation about that tip.
struct Pose {
    Double3 position;
    Rotation rotation;

    friend bool operator==(const Pose&, const Pose&) = default;
};

/// Throws InputError unless the position is within `max_coordinate` and the rotation is finite.
void check_pose(const Pose& pose);

/// Returns the pose at `t`, which runs from 0 at `from` to 1 at `to`. The tip moves along a straight line, and the tool
/// makes the shortest turn.
Pose interpolate(const Pose& from, const Pose& to, double t);

/// One pose on a tool's path, such as a row of a path file gives.
struct Waypoint {
    Pose pose;
    bool cut = true;      ///< If this is false, the tool jumps here without cutting.
    std::size_t line = 0; ///< This is the line of the file that it came from, or 0 if there is none.
    /// Says whether the tool adds material on its way here. If it is empty, the code that plays the path decides.
    std::optional<bool> adds{};
    double seconds = 0; ///< The time that the move to here takes, or 0 if that is not known.
};

} // namespace dexcut
