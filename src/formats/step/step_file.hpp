// Reads the solids of a STEP file as a mesh (docs/step.md).
#pragma once

#include "formats/bodies_mesh.hpp"

#include <string>

namespace dexcut {

/// Returns true if the path has the extension of a STEP file. It does not open the file.
bool is_step_file(const std::string& path);

/// Reads body number `body`, counted from 1, or all of them for 0. Throws InputError, with a message that starts with
/// `name`, for a bad file, and ResourceError if the module that reads STEP cannot be loaded.
BodiesMesh parse_step(std::string bytes, const std::string& name, int body);

} // namespace dexcut
