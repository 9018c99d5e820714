// The meshes of a vise and of a strap clamp. Each is made of shells that overlap.
#pragma once

#include "dexcut/shapes.hpp"
#include "geometry/mesh.hpp"

namespace dexcut {

// All sizes must be more than 0.
Mesh make_vise(const ViseShape& vise);
Mesh make_clamp(const ClampShape& clamp);

} // namespace dexcut
