// Finds the region that a solid covers, in a half-plane through the Z axis, as it spins about that axis.
#pragma once

#include "geometry/mesh.hpp"
#include "geometry/planar.hpp"

#include <vector>

namespace dexcut::tooling {

/// A part of that region with one stretch of radii at each height. A point's `u` is its radius and its `v` its height.
struct SpunPart {
    std::vector<Planar> outer; ///< Both sides run from the bottom up.
    std::vector<Planar> inner; ///< It is empty for a part that reaches the axis at all its heights.
};

/// Returns the parts of the region below the height `top`, in the order of their bottoms. Their sides are within
/// `tolerance` of the true ones, and a gap or a bore that is narrower than that is filled. The mesh must be closed.
std::vector<SpunPart> spun_parts(const Mesh& mesh, double top, double tolerance);

} // namespace dexcut::tooling
