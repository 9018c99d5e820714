// Removes the crossings from an extracted surface, because volume meshers refuse a mesh that crosses itself.
//
// Sharp edges and corners are guessed from tangent planes, so the guesses for two features in one cell can overlap.
// Simplifying and rounding to a file's numbers each add a few more crossings. Repairing the finished mesh deals with
// all three causes, and leaves every edge that is not involved as sharp as it was.
#pragma once

#include "geometry/mesh.hpp"

namespace dexcut {

/// The numbers in which a mesh's coordinates will be kept.
enum class Coordinates : std::uint8_t { doubles, floats };

/// Rounds the vertices of a closed, oriented, manifold surface to `coordinates`, and then changes it near each crossing
/// until no two triangles cross or touch. It keeps its shells and handles, and does not grow beyond its bounds. No
/// vertex moves further than the diagonal of a cell of this `pitch`.
///
/// For a surface that was simplified by more than its pitch, pass that distance as the pitch.
///
/// Returns the number of pairs of triangles that still cross. The result does not depend on `threads`, which is 0 for
/// one on each core.
std::size_t untangle(Mesh& mesh, double pitch, Coordinates coordinates, int threads = 0);

} // namespace dexcut
