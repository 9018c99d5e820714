#include "geometry/mesh.hpp"

#include "base/threads.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace dexcut {

std::string too_many_triangles(std::size_t count) {
    return fmt::format("has {} triangles, and the limit is {}", count, max_triangles);
}

std::string point_text(Double3 point) {
    point = rounded(point * 1e6) / 1e6;
    return fmt::format("({:.7g}, {:.7g}, {:.7g})", point.x, point.y, point.z);
}

Box bounds(const Mesh& mesh) {
    const auto of_range = [&](std::size_t first, std::size_t past) {
        Box box;
        for (std::size_t i = first; i < past; ++i) {
            for (const std::uint32_t vertex : mesh.triangles[i]) {
                box.include(mesh.vertices[vertex]);
            }
        }
        return box;
    };
    Box box;
    for (const Box& part : map_ranges(mesh.triangles.size(), 1 << 15, of_range)) {
        box.include(part);
    }
    return box;
}

double area(const Mesh& mesh) {
    double sum = 0;
    for (const Face& face : mesh.triangles) {
        sum += length(mesh.area_vector(face));
    }
    return sum;
}

double signed_volume(const Mesh& mesh) {
    double sum = 0;
    for (const Face& face : mesh.triangles) {
        sum += mesh.signed_volume(face, mesh.vertices[mesh.triangles[0][0]]);
    }
    return sum;
}

double radius_about_z(const Mesh& mesh) {
    double most = 0;
    for (const Double3& vertex : mesh.vertices) {
        most = greater(most, std::hypot(vertex.x, vertex.y));
    }
    return most;
}

double longest_edge(const Mesh& mesh) {
    double longest = 0;
    for (const Face& face : mesh.triangles) {
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            const Double3 edge = mesh.vertices[face[next_corner(corner)]] - mesh.vertices[face[corner]];
            longest = std::max(longest, dot(edge, edge));
        }
    }
    return std::sqrt(longest);
}

void transform(Mesh& mesh, const Mat3& matrix, Double3 offset) {
    for (Double3& vertex : mesh.vertices) {
        vertex = matrix * vertex + offset;
    }
}

void append(Mesh& mesh, const Mesh& other) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), other.vertices.begin(), other.vertices.end());
    for (const Face& face : other.triangles) {
        mesh.triangles.push_back({face[0] + first, face[1] + first, face[2] + first});
    }
}

} // namespace dexcut
