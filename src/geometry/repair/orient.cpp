#include "geometry/repair/orient.hpp"

#include "base/large_array.hpp"
#include "base/partition.hpp"
#include "geometry/repair/nesting.hpp"

#include <algorithm>
#include <vector>

namespace dexcut {
namespace {

struct Neighbour {
    std::uint32_t triangle = ~0U;
    bool agrees = true;
};

/// Returns the neighbour across each side, indexed by the side's number.
std::vector<Neighbour> neighbours_of(const Mesh& mesh, const Connections& connections) {
    std::vector<Neighbour> neighbours;
    reserve_large(neighbours, 4 * mesh.triangles.size());
    neighbours.resize(4 * mesh.triangles.size());
    for (const bool agrees : {true, false}) {
        for (const Edge& edge : agrees ? connections.edges : connections.clashes) {
            neighbours[edge.left] = {edge.right / 4, agrees};
            neighbours[edge.right] = {edge.left / 4, agrees};
        }
    }
    return neighbours;
}

enum class Way : std::uint8_t { unknown, same, opposite };

/// Returns the shell that contains `seed`. It records in `ways` whether each triangle faces the same way as the seed.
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

/// Flips the triangles that disagree with the greater part of the shell's area, and returns how many it flipped.
std::size_t make_consistent(Mesh& mesh, const Shell& shell, const std::vector<Way>& ways) {
    double lead = 0;
    for (const std::uint32_t triangle : shell) {
        lead += length(mesh.area_vector(mesh.triangles[triangle])) * (ways[triangle] == Way::same ? 1 : -1);
    }
    std::size_t flipped = 0;
    for (const std::uint32_t triangle : shell) {
        if (ways[triangle] == (lead >= 0 ? Way::opposite : Way::same)) {
            mesh.triangles[triangle] = reversed(mesh.triangles[triangle]);
            ++flipped;
        }
    }
    return flipped;
}

/// Returns the shells of a closed mesh whose faces all agree.
std::vector<Shell> find_shells(const Mesh& mesh, const Connections& connections) {
    Partition groups(mesh.triangles.size());
    for (const Edge& edge : connections.edges) {
        groups.join(edge.left / 4, edge.right / 4);
    }
    std::vector<Shell> shells;
    LargeArray<std::uint32_t> shell_of(mesh.triangles.size()); // It is set for the first triangle of each shell.
    for (std::uint32_t triangle = 0; triangle < shell_of.size(); ++triangle) {
        const std::uint32_t first = groups.leader(triangle);
        if (first == triangle) {
            shell_of[first] = static_cast<std::uint32_t>(shells.size());
            shells.emplace_back();
        }
        shells[shell_of[first]].push_back(triangle);
    }
    return shells;
}

} // namespace

std::size_t make_faces_agree(Mesh& mesh, const Connections& connections) {
    const std::vector<Neighbour> neighbours = neighbours_of(mesh, connections);
    std::vector<Way> ways(mesh.triangles.size(), Way::unknown);
    std::size_t flipped = 0;
    for (std::uint32_t seed = 0; seed < ways.size(); ++seed) {
        if (ways[seed] == Way::unknown) {
            flipped += make_consistent(mesh, flood(seed, neighbours, ways), ways);
        }
    }
    return flipped;
}

ShellCounts turn_shells_outward(Mesh& mesh, const Connections& connections) {
    const std::vector<Shell> shells = find_shells(mesh, connections);
    const std::vector<bool> inside_out = find_inside_out(mesh, shells);
    for (std::size_t shell = 0; shell < shells.size(); ++shell) {
        if (inside_out[shell]) {
            for (const std::uint32_t triangle : shells[shell]) {
                mesh.triangles[triangle] = reversed(mesh.triangles[triangle]);
            }
        }
    }
    return {shells.size(), static_cast<std::size_t>(std::count(inside_out.begin(), inside_out.end(), true))};
}

} // namespace dexcut
