// The kernel that transforms a mesh's vertices to lattice coordinates.
#pragma once

#include "compute/kernel.hpp"
#include "cut/mesh_sweep/swept_mesh.hpp"

#include <cstddef>

namespace dexcut {

/// Maps mesh coordinates to lattice steps. The rotated vertex and the offset are rounded separately, so that two poses
/// with the same rotation give exactly the same shape.
struct LatticePlacement {
    Mat3 matrix;
    Double3 pivot;
    Double3 offset; ///< In whole steps.

    friend bool operator==(const LatticePlacement&, const LatticePlacement&) = default;

    DEXCUT_HD Int3 operator()(Double3 vertex) const {
        constexpr double guard = guard_steps;
        const Double3 p = rounded(matrix * (vertex - pivot)) + offset;
        return Double3{clamped(p.x, -guard, guard), clamped(p.y, -guard, guard), clamped(p.z, -guard, guard)}
            .as<std::int32_t>();
    }
};

struct TransformKernel {
    static constexpr KernelTraits traits{.name = "transform",
                                         .purpose = "Places the mesh's vertices on the lattice",
                                         .shape = KernelShape::threads,
                                         .default_block_size = 256,
                                         .cuts = true};

    const Double3* vertices;
    PlacedVertex* placed;
    std::size_t count;
    LatticePlacement placement;
    /// If this is set, there is one copy of the vertices for each of these placements, and `placement` is not used.
    const LatticePlacement* placements = nullptr;
    std::size_t copies = 1;

    DEXCUT_HD std::size_t size() const { return count * copies; }
    DEXCUT_HD void operator()(std::size_t item) const {
        const std::uint32_t copy =
            placements != nullptr ? static_cast<std::uint32_t>(item) / static_cast<std::uint32_t>(count) : 0;
        const Double3 vertex = vertices[item - copy * count];
        placed[item] = {placements != nullptr ? placements[copy](vertex) : placement(vertex)};
    }
};

} // namespace dexcut
