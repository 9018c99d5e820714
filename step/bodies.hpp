// Builds the bodies of a STEP file.
#pragma once

#include <STEPControl_Reader.hxx>
#include <TopoDS_Shape.hxx>

#include <vector>

namespace dexcut::step {

/// Returns the bodies in the file's order, in millimetres and where the assembly puts them. A body is a solid or a
/// closed surface. If there are none of those, all the file's surfaces together are one body. Throws Fault.
std::vector<TopoDS_Shape> build_bodies(STEPControl_Reader& reader);

} // namespace dexcut::step
