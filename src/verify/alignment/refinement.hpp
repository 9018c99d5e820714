// Improves a rough place of a design by the point-to-plane form of iterative closest points (Chen and Medioni, "Object
// modelling by registration of multiple range images", 1992).
#pragma once

#include "geometry/bvh.hpp"
#include "verify/alignment/samples.hpp"

namespace dexcut {

/// Moves the design's samples onto the nearest samples of the part.
RigidMotion fit_to_samples(RigidMotion motion, const SurfaceSamples& design, const NearestSample& part);

/// Moves the design's own triangles onto those of the part's samples that are within `reach` of them. A minority of
/// faces that are cut wrong does not move the result. Unless `may_turn` is true, it only translates.
RigidMotion fit_to_design(RigidMotion motion, const Bvh& design, const SurfaceSamples& part, double reach,
                          bool may_turn);

/// Returns the distance of a point of the part from the design, which is negative inside that.
inline double distance_to_design(const Bvh& design, Double3 point) {
    return design.view().signed_distance((point - design.origin).as<float>());
}

} // namespace dexcut
