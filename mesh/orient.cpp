#include "mesh/orient.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace dexcut {
namespace {

struct Neighbour {
    std::uint32_t triangle = ~0U;
    bool agrees = true;
};

/// By side.
std::vector<Neighbour> neighbours_of(const Mesh& mesh, const Connections& connections) {
    std::vector<Neighbour> neighbours(4 * mesh.triangles.size());
    for (const bool agrees : {true, false}) {
        for (const Edge& edge : agrees ? connections.edges : connections.clashes) {
            neighbours[edge.left] = {edge.right / 4, agrees};
            neighbours[edge.right] = {edge.left / 4, agrees};
        }
    }
    return neighbours;
}

enum class Way : std::uint8_t { unknown, same, opposite };

/// The shell of `seed`, with each triangle's way, against the seed's, noted in `ways`.
std::vector<std::uint32_t> flood(std::uint32_t seed, const std::vector<Neighbour>& neighbours, std::vector<Way>& ways) {
    std::vector<std::uint32_t> shell{seed};
    ways[seed] = Way::same;
    for (std::size_t next = 0; next < shell.size(); ++next) {
        const std::uint32_t triangle = shell[next];
        for (std::uint32_t side = 4 * triangle; side < 4 * triangle + 3; ++side) {
            const Neighbour other = neighbours[side];
            if (other.triangle < ways.size() && ways[other.triangle] == Way::unknown) {
                ways[other.triangle] = (ways[triangle] == Way::same) == other.agrees ? Way::same : Way::opposite;
                shell.push_back(other.triangle);
            }
        }
    }
    return shell;
}

struct Shell {
    std::vector<std::uint32_t> triangles;
    Box bounds;
    double volume = 0;
    bool turned = false;
};

/// Returns the number of triangles flipped.
std::size_t make_consistent(Mesh& mesh, const Shell& shell, const std::vector<Way>& ways) {
    double lead = 0;
    for (const std::uint32_t triangle : shell.triangles) {
        lead += length(mesh.area_vector(mesh.triangles[triangle])) * (ways[triangle] == Way::same ? 1 : -1);
    }
    std::size_t flipped = 0;
    for (const std::uint32_t triangle : shell.triangles) {
        if (ways[triangle] == (lead >= 0 ? Way::opposite : Way::same)) {
            mesh.triangles[triangle] = reversed(mesh.triangles[triangle]);
            ++flipped;
        }
    }
    return flipped;
}

void measure(const Mesh& mesh, Shell& shell) {
    const Double3 apex = mesh.vertices[mesh.triangles[shell.triangles[0]][0]];
    for (const std::uint32_t triangle : shell.triangles) {
        shell.volume += mesh.signed_volume(mesh.triangles[triangle], apex);
        for (const std::uint32_t vertex : mesh.triangles[triangle]) {
            shell.bounds.include(mesh.vertices[vertex]);
        }
    }
}

/// By its solid angle (Van Oosterom and Strackee 1983).
bool holds(const Mesh& mesh, const Shell& shell, Double3 point) {
    double angle = 0;
    for (const std::uint32_t triangle : shell.triangles) {
        const Face& face = mesh.triangles[triangle];
        const Double3 a = normalized(mesh.vertices[face[0]] - point);
        const Double3 b = normalized(mesh.vertices[face[1]] - point);
        const Double3 c = normalized(mesh.vertices[face[2]] - point);
        angle += 2 * std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return std::abs(angle) > 2 * std::numbers::pi;
}

/// By their boxes, and by a few points just inside `inner`.
bool holds(const Mesh& mesh, const Shell& outer, const Shell& inner) {
    constexpr std::size_t samples = 8;
    const double slack = 1e-6 * length(outer.bounds.size());
    bool within =
        smallest(lowest(inner.bounds.low - outer.bounds.low, outer.bounds.high - inner.bounds.high)) >= -slack;
    for (std::size_t i = 0; within && i < samples; ++i) {
        const Face& face = mesh.triangles[inner.triangles[i * inner.triangles.size() / samples]];
        const Double3 on = (mesh.vertices[face[0]] + mesh.vertices[face[1]] + mesh.vertices[face[2]]) / 3.0;
        within = holds(mesh, outer, on + (inner.bounds.centre() - on) * 1e-6);
    }
    return within;
}

/// Returns the number of shells turned.
std::size_t turn_outward(Mesh& mesh, std::vector<Shell>& shells) {
    std::stable_sort(shells.begin(), shells.end(),
                     [](const Shell& a, const Shell& b) { return std::abs(a.volume) > std::abs(b.volume); });
    std::size_t turned = 0;
    for (auto shell = shells.begin(); shell != shells.end(); ++shell) {
        if (shell->volume >= 0 && turned == 0) {
            continue;
        }
        const auto outermost =
            std::find_if(shells.begin(), shell, [&](const Shell& outer) { return holds(mesh, outer, *shell); });
        shell->turned = outermost != shell ? outermost->turned : shell->volume < 0;
        if (shell->turned) {
            for (const std::uint32_t triangle : shell->triangles) {
                mesh.triangles[triangle] = reversed(mesh.triangles[triangle]);
            }
            ++turned;
        }
    }
    return turned;
}

std::vector<Shell> find_shells(const Mesh& mesh, const Connections& connections, std::vector<Way>& ways) {
    const std::vector<Neighbour> neighbours = neighbours_of(mesh, connections);
    ways.assign(mesh.triangles.size(), Way::unknown);
    std::vector<Shell> shells;
    for (std::uint32_t seed = 0; seed < ways.size(); ++seed) {
        if (ways[seed] == Way::unknown) {
            shells.emplace_back().triangles = flood(seed, neighbours, ways);
        }
    }
    return shells;
}

} // namespace

std::size_t make_faces_agree(Mesh& mesh, const Connections& connections) {
    std::vector<Way> ways;
    std::size_t flipped = 0;
    for (const Shell& shell : find_shells(mesh, connections, ways)) {
        flipped += make_consistent(mesh, shell, ways);
    }
    return flipped;
}

std::size_t turn_shells_outward(Mesh& mesh, const Connections& connections) {
    std::vector<Way> ways;
    std::vector<Shell> shells = find_shells(mesh, connections, ways);
    for (Shell& shell : shells) {
        measure(mesh, shell);
    }
    return turn_outward(mesh, shells);
}

} // namespace dexcut
