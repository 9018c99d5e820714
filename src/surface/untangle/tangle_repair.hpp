// Chooses a small change to a surface that parts two crossing triangles.
#pragma once

#include "surface/untangle/crossing_search.hpp"
#include "surface/untangle/untangle.hpp"

#include <optional>
#include <unordered_map>

namespace dexcut::untangling {

inline Double3 rounded_to_floats(Double3 point) {
    // Without `volatile`, GCC 12 vectorises the two conversions and then drops them as if they cancelled.
    const auto round = [](double value) -> double {
        const volatile auto single = static_cast<float>(value);
        return single;
    };
    return {round(point.x), round(point.y), round(point.z)};
}

/// The move of a vertex, the collapse of an edge, or the flip of an edge.
struct Repair {
    struct NewFace {
        std::uint32_t triangle;
        Face face; ///< `removed_face` if the triangle goes.
    };

    std::vector<NewFace> faces;
    std::uint32_t vertex; ///< The vertex that is at `place` afterwards, and that takes on `travel`.
    Double3 place;
    double travel;
};

/// A surface under repair.
struct TangledSurface {
    const Mesh& mesh;
    const CrossingSearch& search;
    double pitch;
    Coordinates coordinates;
    Box bounds;
    /// All crossings, in order. Each is listed both ways round.
    std::vector<CrossingPair> crossings{};
    /// For each vertex that a repair has affected, how far the surface has moved there.
    std::unordered_map<std::uint32_t, double> travels{};
};

/// Returns the repair that sweeps the least volume, of those that part the pair and leave fewer crossings. A `slack`
/// above 0 also allows one that leaves up to `slack` - 1 more, which is the way out of a tangle that no single change
/// improves.
std::optional<Repair> choose_repair(const TangledSurface& surface, CrossingPair pair, int slack);

} // namespace dexcut::untangling
