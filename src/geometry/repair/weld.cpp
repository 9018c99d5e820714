#include "geometry/repair/weld.hpp"

#include "base/large_array.hpp"
#include "base/mix_bits.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>
#include <vector>

namespace dexcut {
namespace {

constexpr std::uint32_t none = ~0U;

std::size_t hash(Double3 p) {
    p = p + Double3{}; // This turns -0 into 0. The two are equal, but their bits differ.
    return mix_bits(mix_bits(mix_bits(std::bit_cast<Counter>(p.x)) + std::bit_cast<Counter>(p.y)) +
                    std::bit_cast<Counter>(p.z));
}

/// Replaces each vertex v by `keeper[v]`, and renumbers the vertices in the order of their first use.
void rebuild(Mesh& mesh, const std::vector<std::uint32_t>& keeper) {
    Mesh welded;
    reserve_large(welded.triangles, mesh.triangles.size());
    reserve_large(welded.vertices, std::min(mesh.vertices.size(), mesh.triangles.size() / 2 + 2));
    std::vector<std::uint32_t> numbers(mesh.vertices.size(), none);
    for (const Face& old : mesh.triangles) {
        Face face{keeper[old[0]], keeper[old[1]], keeper[old[2]]};
        if (face[0] == face[1] || face[1] == face[2] || face[2] == face[0]) {
            continue;
        }
        for (std::uint32_t& vertex : face) {
            if (numbers[vertex] == none) {
                numbers[vertex] = static_cast<std::uint32_t>(welded.vertices.size());
                welded.vertices.push_back(mesh.vertices[vertex]);
            }
            vertex = numbers[vertex];
        }
        welded.triangles.push_back(face);
    }
    mesh = std::move(welded);
}

} // namespace

std::vector<std::uint32_t> first_equal_vertices(std::span<const Double3> vertices) {
    std::vector<std::uint32_t> first(vertices.size());
    LargeArray<std::uint32_t> slots(std::bit_ceil(2 * vertices.size()), none);
    const std::size_t mask = slots.size() - 1;
    for (std::uint32_t vertex = 0; vertex < first.size(); ++vertex) {
        prefetch(&slots[hash(vertices[std::min<std::size_t>(vertex + 16, first.size() - 1)]) & mask]);
        std::size_t slot = hash(vertices[vertex]) & mask;
        while (slots[slot] != none && vertices[slots[slot]] != vertices[vertex]) {
            slot = (slot + 1) & mask;
        }
        if (slots[slot] == none) {
            slots[slot] = vertex;
        }
        first[vertex] = slots[slot];
    }
    return first;
}

void weld_equal(Mesh& mesh) { rebuild(mesh, first_equal_vertices(mesh.vertices)); }

bool weld_near(Mesh& mesh, std::span<const std::uint32_t> candidates, double tolerance) {
    std::vector<std::uint32_t> keeper(mesh.vertices.size());
    std::iota(keeper.begin(), keeper.end(), 0U);
    // The cells of this spatial hash are twice as wide as the tolerance. So every cell that must be searched holds a
    // corner of the box that extends by the tolerance to each side of the vertex.
    const auto cell = [&](Double3 p) { return hash(rounded(p / (2 * tolerance))); };
    const Double3 reach{tolerance, tolerance, tolerance};
    std::unordered_multimap<std::size_t, std::uint32_t> kept;
    for (const std::uint32_t vertex : candidates) {
        const Double3 p = mesh.vertices[vertex];
        std::uint32_t found = none;
        for (int corner = 0; corner < 8; ++corner) {
            const auto [first, last] = kept.equal_range(cell(Box{p - reach, p + reach}.corner(corner)));
            for (auto other = first; other != last; ++other) {
                found = length(mesh.vertices[other->second] - p) <= tolerance ? lesser(found, other->second) : found;
            }
        }
        if (found == none) {
            kept.emplace(cell(p), vertex);
        } else {
            keeper[vertex] = found;
        }
    }
    if (kept.size() == candidates.size()) {
        return false;
    }
    rebuild(mesh, keeper);
    return true;
}

} // namespace dexcut
