// Makes a coarse likeness of a mesh by vertex clustering, for a preview.
#pragma once

#include "geometry/mesh.hpp"

namespace dexcut {

/// Returns a mesh with the same bounds and at most `most_triangles` triangles. It need not be closed.
Mesh clustered(const Mesh& mesh, std::size_t most_triangles);

} // namespace dexcut
