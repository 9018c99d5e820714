// A chunk holds triangles that will not change again, stored as compactly as the final mesh.
#pragma once

#include "surface/simplify/piece_view.hpp"
#include "surface/simplify/simplifier.hpp"

#include <list>

namespace dexcut::simplification {

struct Chunk {
    std::vector<Int3> vertices;
    std::vector<VertexLocation> borrowed; ///< Vertices of earlier chunks. They are numbered after this chunk's own.
    std::vector<Face> triangles;
    std::size_t first_vertex = 0; ///< `first_vertex` and `first_triangle` are indices in the final mesh.
    std::size_t first_triangle = 0;
};

/// Throws ResourceError if this many vertices or triangles cannot be numbered in 32 bits.
void check_count(std::size_t count);

/// Joins the chunks into one mesh, and empties each chunk as it goes.
LatticeMesh assemble(std::list<Chunk>& chunks);

} // namespace dexcut::simplification
