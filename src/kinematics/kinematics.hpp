// Converts between a machine's axes and the part, which its rotary axes carry. The C axis is mounted on A or B. A
// positive angle turns the tool about the part by the right-hand rule.
#pragma once

#include "base/pose.hpp"
#include "dexcut/enums.hpp"

#include <array>
#include <cstdint>

namespace dexcut::nc {

constexpr std::array<const char*, 6> machine_names{"xyz", "xyza", "xyzb", "xyzac", "xyzbc", "lathe"};

/// The positions of a machine's axes.
struct Joints {
    Double3 tip;    ///< These are X, Y and Z.
    Double3 angles; ///< These are A, B and C in degrees.
};

struct Kinematics {
    MachineKind kind = MachineKind::xyz;
    Double3 pivot; ///< The rotary axes meet here. A lathe spins about Z through the origin.

    bool has_rotaries() const { return kind != MachineKind::xyz && kind != MachineKind::lathe; }

    /// Returns the tool's pose in the part's coordinates.
    Pose to_part(const Joints& joints) const { return part_pose(joints.tip, rotation_at(joints.angles)); }

    /// Returns the tool's rotation, as seen from the part, at these angles of the rotary axes.
    static Rotation rotation_at(Double3 angles) {
        return angles == Double3{} ? Rotation{} : Rotation::from_degrees(angles);
    }

    // These two work like `to_part` and `to_machine`, for a caller that has the result of `rotation_at`.
    Pose part_pose(Double3 tip, const Rotation& rotation) const {
        return {rotation == Rotation{} ? tip : pivot + rotation.matrix() * (tip - pivot), rotation};
    }
    Double3 machine_point(Double3 point, const Rotation& rotation) const {
        return rotation == Rotation{} ? point : pivot + rotation.inverse().matrix() * (point - pivot);
    }

    /// Returns the machine coordinates of a point of the part.
    Double3 to_machine(Double3 point, Double3 angles) const { return machine_point(point, rotation_at(angles)); }
};

} // namespace dexcut::nc
