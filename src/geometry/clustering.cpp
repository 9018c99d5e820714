#include "geometry/clustering.hpp"

#include <algorithm>
#include <set>

namespace dexcut {
namespace {

/// Merges the vertices in each cell of a grid, which has `cells` along each side of the bounds, into their mean.
Mesh clustered_in(const Mesh& mesh, const Box& bounds, int cells) {
    const auto side = static_cast<std::size_t>(cells);
    Mesh coarse{std::vector<Double3>(side * side * side), {}};
    std::vector<double> counts(coarse.vertices.size());
    std::vector<std::uint32_t> cell_of(mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            const double share = (mesh.vertices[i][axis] - bounds.low[axis]) / std::max(bounds.size()[axis], 1e-30);
            cell_of[i] = cell_of[i] * cells + std::min(static_cast<int>(share * cells), cells - 1);
        }
        Double3& mean = coarse.vertices[cell_of[i]];
        mean = mean + (mesh.vertices[i] - mean) / ++counts[cell_of[i]];
    }
    std::set<Face> faces;
    for (const Face& face : mesh.triangles) {
        Face merged{cell_of[face[0]], cell_of[face[1]], cell_of[face[2]]};
        std::rotate(merged.begin(), std::ranges::min_element(merged), merged.end());
        if (merged[0] != merged[1] && merged[1] != merged[2] && merged[2] != merged[0]) {
            faces.insert(merged);
        }
    }
    Mesh used{{bounds.low, bounds.high}, {}};
    for (const Face& face : faces) {
        const auto first = static_cast<std::uint32_t>(used.vertices.size());
        used.vertices.insert(used.vertices.end(),
                             {coarse.vertices[face[0]], coarse.vertices[face[1]], coarse.vertices[face[2]]});
        used.triangles.push_back({first, first + 1, first + 2});
    }
    return used;
}

} // namespace

Mesh clustered(const Mesh& mesh, std::size_t most_triangles) {
    Box bounds;
    for (const Double3 vertex : mesh.vertices) {
        bounds.include(vertex);
    }
    Mesh coarse = mesh;
    for (int cells = 32; coarse.triangles.size() > most_triangles; cells = cells * 3 / 4) {
        coarse = clustered_in(mesh, bounds, cells);
    }
    return coarse;
}

} // namespace dexcut
