// Reads meshes from OBJ, STL and PLY files (docs/meshes.md).
#pragma once

#include "geometry/mesh.hpp"

#include <string>

namespace dexcut {

/// Returns true if the path has the extension of a mesh format. It does not open the file.
bool is_mesh_file(const std::string& path);

/// Returns true if the path has the extension of a mesh format or of STEP. It does not open the file.
bool is_model_file(const std::string& path);

/// The format is recognised from the content where that is clear, and otherwise from the extension of `name`. Throws
/// InputError, with a message that starts with `name`, for a bad file.
Mesh parse_mesh(std::string bytes, const std::string& name);

Mesh read_mesh(const std::string& path);

} // namespace dexcut
