#include "base/rigid_motion.hpp"

namespace dexcut {

RigidMotion RigidMotion::of(Double3 degrees, Double3 at) {
    const auto within_turn = [](double angle) { return std::fmod(angle, 360); };
    const Double3 angles{within_turn(degrees.x), within_turn(degrees.y), within_turn(degrees.z)};
    return {with_exact_quarters(Rotation::from_degrees(angles).matrix()), at};
}

Double3 RigidMotion::degrees() const {
    Double3 angles = rounded(Rotation::of(turn).degrees() * 1e9) / 1e9;
    for (int axis = 0; axis < 3; ++axis) {
        angles.at(axis) = angles[axis] == -180 ? 180 : angles[axis];
    }
    // Half turns about X and Z are one half turn about Y.
    return angles == Double3{180, 0, 180} ? Double3{0, 180, 0} : angles;
}

Pose RigidMotion::operator()(const Pose& pose) const {
    return {(*this)(pose.position), (Rotation::of(turn) * pose.rotation).unit()};
}

Box RigidMotion::operator()(const Box& box) const {
    Box moved;
    for (int corner = 0; corner < 8 && !box.empty(); ++corner) {
        moved.include((*this)(box.corner(corner)));
    }
    return moved;
}

RigidMotion operator*(const RigidMotion& second, const RigidMotion& first) {
    return {with_exact_quarters(second.turn * first.turn), second(first.shift)};
}

Mat3 with_exact_quarters(const Mat3& turn) {
    const auto exact = [](Double3 row) {
        for (int axis = 0; axis < 3; ++axis) {
            const double whole = std::round(row[axis]) + 0.0;
            row.at(axis) = std::abs(row[axis] - whole) < 1e-14 ? whole : row[axis];
        }
        return row;
    };
    return {exact(turn.x), exact(turn.y), exact(turn.z)};
}

} // namespace dexcut
