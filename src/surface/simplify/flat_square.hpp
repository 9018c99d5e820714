// Finds flat squares among the patches, joins them up the octree, and gives them triangles.
#pragma once

#include "surface/simplify/simplifier.hpp"

#include <optional>

namespace dexcut::simplification {

std::optional<FlatSquare> as_flat_square(const SurfacePatch& patch);

/// Takes the squares of a cube's eight children. It removes each set of four that lie in one plane, and returns each
/// such set as one larger square.
std::vector<FlatSquare> merge_coplanar(std::vector<FlatSquare>& squares);

/// Makes triangles that double in size from the border inward, so that none is thin and no vertex has many.
LatticeMesh triangulate(const FlatSquare& square);

} // namespace dexcut::simplification
