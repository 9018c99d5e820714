// What is read from a file that holds several solids and states its unit.
#pragma once

#include "geometry/mesh.hpp"

#include <cstddef>

namespace dexcut {

struct BodiesMesh {
    Mesh mesh;          ///< In millimetres.
    std::size_t bodies; ///< The number in the file, whichever were read.
};

} // namespace dexcut
