// A rotation about the origin followed by a translation, such as re-clamping a part makes.
#pragma once

#include "base/pose.hpp"

namespace dexcut {

/// Quarter turns are exact here, however they were arrived at.
struct RigidMotion {
    Mat3 turn;
    Double3 shift;

    /// Makes the motion that turns about the fixed X axis, then Y, then Z, and then moves by `at`.
    static RigidMotion of(Double3 degrees, Double3 at);

    bool is_identity() const { return *this == RigidMotion{}; }
    RigidMotion inverse() const { return {turn.transposed(), -(turn.transposed() * shift)}; }
    /// Returns the angles that `of` takes, rounded to a billionth of a degree.
    Double3 degrees() const;

    Double3 operator()(Double3 point) const { return turn * point + shift; }
    Pose operator()(const Pose& pose) const;
    /// Returns the box round the moved corners. An empty box stays empty.
    Box operator()(const Box& box) const;

    friend bool operator==(const RigidMotion&, const RigidMotion&) = default;
};

/// Returns the motion that makes `first` and then `second`.
RigidMotion operator*(const RigidMotion& second, const RigidMotion& first);

/// Makes each entry of a rotation matrix exactly 0, 1 or -1 if only rounding keeps it from that.
Mat3 with_exact_quarters(const Mat3& turn);

} // namespace dexcut
