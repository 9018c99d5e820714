// Checks that a mesh bounds a solid.
#pragma once

#include "geometry/mesh.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <string>

namespace dexcut::test {

/// By index: closed and oriented, with each edge in exactly two triangles, exactly one fan at each vertex, and no
/// vertex twice in a triangle. An empty mesh passes.
testing::AssertionResult is_manifold(const Mesh& mesh);

struct Topology {
    std::int64_t shells;
    std::int64_t handles; ///< The genus, summed over the shells.

    friend bool operator==(const Topology&, const Topology&) = default;
    friend std::ostream& operator<<(std::ostream& out, const Topology& topology) {
        return out << topology.shells << " shells with " << topology.handles << " handles";
    }
};

/// Of a manifold mesh.
Topology topology(const Mesh& mesh);

/// ADMesh finds nothing to fix in the STL file, which must have triangles. Skip the test unless `on_path("admesh")`.
testing::AssertionResult passes_admesh(const std::string& path);

/// TetGen finds no two triangles that cross. Skip the test unless `on_path("tetgen")`.
testing::AssertionResult passes_tetgen(const Mesh& mesh);

} // namespace dexcut::test
