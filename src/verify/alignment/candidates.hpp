// Proposes rough places for a design on a part, with no first guess.
#pragma once

#include "base/rigid_motion.hpp"
#include "verify/alignment/samples.hpp"

namespace dexcut {

/// Returns axes, as rows, whose first is the normal that most of the surface has or opposes. The second is as near as
/// it can be to the commonest of the other normals.
Mat3 axes_of_faces(const SurfaceSamples& samples);

Double3 centroid_of(const SurfaceSamples& samples);

/// Returns up to `count` motions of the design, the likeliest first. They are right to within about `cell`.
std::vector<RigidMotion> rough_motions(const SurfaceSamples& design, const SurfaceSamples& part, double cell,
                                       std::size_t count);

} // namespace dexcut
