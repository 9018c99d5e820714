// Turns a body into triangles.
#pragma once

#include "geometry/mesh.hpp"

#include <TopoDS_Shape.hxx>

namespace dexcut::step {

/// Appends the triangles of a body to `mesh`. Each face has its own copies of the vertices on its edges. Throws Fault.
void tessellate(const TopoDS_Shape& body, Mesh& mesh);

} // namespace dexcut::step
