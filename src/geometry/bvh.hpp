// Builds the bounding volume hierarchy that geometry/bvh_view.hpp describes. Each node splits its triangles into two
// halves along the axis on which they extend furthest.
#pragma once

#include "geometry/bvh_view.hpp"
#include "geometry/solid.hpp"

#include "base/large_array.hpp"

namespace dexcut {

struct Bvh {
    Double3 origin; ///< This is the tree's origin in world coordinates.
    int depth = 0;
    LargeArray<BvhBox> boxes;
    LargeArray<BvhTriangle> triangles;
    LargeArray<RimNormals> rims;
    /// The number in the mesh of each of `triangles`. Like `rims`, it is there only in the tree of a Solid.
    LargeArray<std::uint32_t> numbers;

    /// Returns the bounding box in world coordinates. The mesh must not be empty.
    Box bounds() const { return {origin + boxes[1].low.as<double>(), origin + boxes[1].high.as<double>()}; }

    /// Returns a view that points into host memory. A kernel gets its view from ResidentBvh.
    BvhView view() const {
        return {boxes.data(), triangles.data(), rims.data(), static_cast<std::uint32_t>(triangles.size()), depth};
    }
};

/// Builds a tree that supports only `first_hit`. The mesh may be empty.
Bvh make_bvh(const Mesh& mesh);
/// Builds a tree that supports `signed_distance` as well as `first_hit`.
Bvh make_bvh(const Solid& solid);

} // namespace dexcut
