#include "surface/simplify/chunk.hpp"

#include "base/error.hpp"
#include "base/large_array.hpp"

#include <oneapi/tbb/parallel_for_each.h>

#include <algorithm>

namespace dexcut::simplification {

void check_count(std::size_t count) {
    if (count >= std::numeric_limits<std::uint32_t>::max()) {
        throw ResourceError("the surface is too large for 32-bit indices; use a coarser grid or a larger tolerance");
    }
}

LatticeMesh assemble(std::list<Chunk>& chunks) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (Chunk& chunk : chunks) {
        chunk.first_vertex = vertices;
        chunk.first_triangle = triangles;
        vertices += chunk.vertices.size();
        triangles += chunk.triangles.size();
    }
    check_count(greater(vertices, triangles));
    LatticeMesh mesh;
    reserve_large(mesh.vertices, vertices);
    reserve_large(mesh.triangles, triangles);
    mesh.vertices.resize(vertices);
    mesh.triangles.resize(triangles);
    tbb::parallel_for_each(chunks, [&](Chunk& chunk) {
        const std::vector<Int3> own = std::move(chunk.vertices);
        const std::vector<VertexLocation> borrowed = std::move(chunk.borrowed);
        const std::vector<Face> faces = std::move(chunk.triangles);
        const auto number = [&](std::uint32_t vertex) {
            const VertexLocation home =
                vertex < own.size() ? VertexLocation{&chunk, vertex} : borrowed[vertex - own.size()];
            return static_cast<std::uint32_t>(home.chunk->first_vertex + home.number);
        };
        std::ranges::copy(own, mesh.vertices.data() + chunk.first_vertex);
        std::ranges::transform(faces, mesh.triangles.data() + chunk.first_triangle, [&](Face face) {
            return Face{number(face[0]), number(face[1]), number(face[2])};
        });
    });
    return mesh;
}

} // namespace dexcut::simplification
