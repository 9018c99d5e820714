// Drops the faces that bound nothing. Each function returns how many.
#pragma once

#include "mesh/mesh.hpp"

#include <cstddef>

namespace dexcut {

/// Those with the vertices of an earlier face, whichever way they face.
std::size_t drop_all_repeats(Mesh& mesh);

/// The same, but only where that helps to close the mesh: shells that touch or overlap may well share a face.
std::size_t drop_repeats(Mesh& mesh);

/// Single flat walls within a solid; and fins and loose flat scraps, up to a tenth of the area.
std::size_t drop_strays(Mesh& mesh);

} // namespace dexcut
