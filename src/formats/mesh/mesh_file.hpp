// Reads meshes from OBJ, STL and PLY files (docs/meshes.md).
#pragma once

#include "geometry/mesh.hpp"

#include <string>

namespace dexcut {

// These go by the path's extension, and do not open the file.
/// Returns true for OBJ, STL and PLY, which state no unit.
bool is_mesh_file(const std::string& path);
/// Returns true for STEP and 3MF, which state their unit and may hold several bodies.
bool has_bodies(const std::string& path);
/// Returns true for any file that a shape can be read from.
bool is_model_file(const std::string& path);
/// Returns true for any file that a surface can be written to.
bool is_surface_file(const std::string& path);

/// The format is recognised from the content where that is clear, and otherwise from the extension of `name`. Throws
/// InputError, with a message that starts with `name`, for a bad file.
Mesh parse_mesh(std::string bytes, const std::string& name);

Mesh read_mesh(const std::string& path);

} // namespace dexcut
