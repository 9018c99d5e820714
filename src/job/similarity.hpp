// The transform that moves everything that is fixed to a shape when the shape's placement changes.
#pragma once

#include "base/pose.hpp"
#include "formats/shape_spec.hpp"

namespace dexcut {

/// A scaling and a rotation about `pivot`, which then moves to `destination`.
struct Similarity {
    double scale = 1;
    Rotation rotation;
    Double3 pivot;
    Double3 destination;

    /// Returns the transform that takes each point of a shape from its position under `from` to its position under
    /// `to`.
    static Similarity between(const Placing& from, const Placing& to) {
        if (from == to) {
            return {};
        }
        const Rotation turn = Rotation::from_degrees(to.degrees) * Rotation::from_degrees(from.degrees).inverse();
        return {to.scale / from.scale, from.degrees == to.degrees ? Rotation{} : turn, from.at, to.at};
    }

    /// Returns the placing that does `placing` and then this.
    Placing operator()(const Placing& placing) const {
        const Placing scaled{placing.scale * scale, placing.degrees, (placing.at - pivot) * scale};
        return scaled.followed_by({rotation.matrix(), destination});
    }

    Pose operator()(const Pose& pose) const {
        return {rotation.matrix() * (pose.position - pivot) * scale + destination, (rotation * pose.rotation).unit()};
    }
};

} // namespace dexcut
