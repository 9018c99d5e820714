#include "tests/support/manifold.hpp"

#include "tests/support/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <sstream>
#include <utility>

namespace dexcut::test {
namespace {

/// For each triangle at a vertex, the two vertices that follow it.
using Fan = std::span<std::pair<std::uint32_t, std::uint32_t>>;

/// What keeps the triangles from going once round their vertex, or null.
const char* fault_of(Fan fan) {
    if (fan.empty()) {
        return "is in no triangle";
    }
    std::sort(fan.begin(), fan.end());
    if (std::adjacent_find(fan.begin(), fan.end(), [](auto a, auto b) { return a.first == b.first; }) != fan.end()) {
        return "has an edge that two triangles run along the same way";
    }
    auto at = fan.begin();
    for (std::size_t count = 1; count <= fan.size(); ++count) {
        const std::uint32_t next = at->second;
        at = std::lower_bound(fan.begin(), fan.end(), std::pair{next, 0U});
        if (at == fan.end() || at->first != next) {
            return "has an open edge";
        }
        if (at == fan.begin()) {
            return count == fan.size() ? nullptr : "has more than one fan";
        }
    }
    return "has an edge in more than two triangles";
}

} // namespace

testing::AssertionResult is_manifold(const Mesh& mesh) {
    std::vector<std::size_t> starts(mesh.vertices.size() + 1);
    for (const Face& face : mesh.triangles) {
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            if (face[corner] >= mesh.vertices.size() || face[corner] == face[next_corner(corner)]) {
                return testing::AssertionFailure() << "a triangle has the vertices " << testing::PrintToString(face);
            }
            ++starts[face[corner]];
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Fan::value_type> fans(starts.back());
    for (const Face& face : mesh.triangles) {
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            fans[--starts[face[corner]]] = {face[(corner + 1) % 3], face[(corner + 2) % 3]};
        }
    }
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        if (const char* fault = fault_of(Fan(fans).subspan(starts[vertex], starts[vertex + 1] - starts[vertex]))) {
            const Double3 p = mesh.vertices[vertex];
            return testing::AssertionFailure()
                   << "vertex " << vertex << " at " << p.x << ", " << p.y << ", " << p.z << ' ' << fault;
        }
    }
    return testing::AssertionSuccess();
}

Topology topology(const Mesh& mesh) {
    std::vector<std::uint32_t> parents(mesh.vertices.size());
    std::iota(parents.begin(), parents.end(), 0U);
    const auto root = [&](std::uint32_t vertex) {
        while (parents[vertex] != vertex) {
            vertex = parents[vertex] = parents[parents[vertex]];
        }
        return vertex;
    };
    std::int64_t shells = std::ssize(mesh.vertices);
    for (const Face& face : mesh.triangles) {
        for (const std::uint32_t vertex : {face[1], face[2]}) {
            if (const std::uint32_t a = root(face[0]), b = root(vertex); a != b) {
                parents[greater(a, b)] = lesser(a, b);
                --shells;
            }
        }
    }
    const std::int64_t euler = std::ssize(mesh.vertices) - std::ssize(mesh.triangles) / 2;
    return {shells, shells - euler / 2};
}

testing::AssertionResult passes_admesh(const std::string& path) {
    const Outcome outcome = run({"admesh", path});
    for (const char* label : {"Total disconnected facets", "Degenerate facets", "Edges fixed", "Facets removed",
                              "Facets added", "Facets reversed", "Backwards edges", "Normals fixed"}) {
        const std::size_t colon = outcome.out.find(':', outcome.out.find(label));
        long count = -1;
        if (colon == std::string::npos || !(std::istringstream(outcome.out.substr(colon + 1)) >> count) || count != 0) {
            return testing::AssertionFailure() << label << " is not 0:\n" << outcome.out << outcome.err;
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult passes_tetgen(const Mesh& mesh) {
    // TetGen reads OFF in double precision, so it sees exactly these coordinates.
    std::string text = fmt::format("OFF\n{} {} 0\n", mesh.vertices.size(), mesh.triangles.size());
    for (const auto& [x, y, z] : mesh.vertices) {
        text += fmt::format("{} {} {}\n", x, y, z);
    }
    for (const auto& [a, b, c] : mesh.triangles) {
        text += fmt::format("3 {} {} {}\n", a, b, c);
    }
    const Scratch scratch;
    const Outcome outcome = run({"tetgen", "-d", "-T1e-14", scratch.write("mesh.off", text)});
    if (outcome.out.find("No faces are intersecting.") == std::string::npos) {
        return testing::AssertionFailure() << outcome.out.substr(0, 2000) << outcome.err;
    }
    return testing::AssertionSuccess();
}

} // namespace dexcut::test
