// Patches the holes whose shape leaves little doubt.
#pragma once

#include "mesh/edges.hpp"

#include <cstddef>
#include <string>

namespace dexcut {

struct Patching {
    std::size_t holes = 0;
    Box largest;      ///< Around the largest hole.
    double doubt = 0; ///< How far another likely patch might lie from any of these.
};

/// A hole must be flat or narrow to within a hundredth of the mesh's `size`, and small beside its shell. Throws
/// InputError, starting with `name` and saying where, for any other.
Patching fill_holes(Mesh& mesh, const Connections& connections, double size, const std::string& name);

} // namespace dexcut
