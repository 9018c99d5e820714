// Decides which side of each triangle is the outside.
#pragma once

#include "geometry/edges.hpp"

#include <cstddef>

namespace dexcut {

/// Makes all faces of each shell point to the same side, by flipping those that disagree with the greater part of the
/// shell's area. Returns the number of faces flipped. The mesh may be open.
std::size_t make_faces_agree(Mesh& mesh, const Connections& connections);

struct ShellCounts {
    std::size_t all;
    std::size_t reversed;
};

/// Reverses the shells that are inside out, and returns how many there are. A shell that faces inward within one that
/// faces outward is a cavity, and stays as it is. Any other inward shell is reversed together with the shells inside
/// it. The mesh must be closed.
ShellCounts turn_shells_outward(Mesh& mesh, const Connections& connections);

} // namespace dexcut
