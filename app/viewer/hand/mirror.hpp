// Repeats the hand's moves on the other side of up to three planes.
#pragma once

#include "base/pose.hpp"

#include <array>
#include <optional>
#include <vector>

namespace dexcut::app {

/// A reflection in none, one, two or three planes that are square to the axes.
struct Reflection {
    Double3 signs{1, 1, 1};
    Double3 centre;

    Double3 of_direction(Double3 way) const { return {way.x * signs.x, way.y * signs.y, way.z * signs.z}; }
    /// A tool cannot be turned into its mirror image, so the result is true only for a tool that is symmetric.
    Pose operator()(const Pose& pose) const;
};

struct Mirror {
    std::array<bool, 3> across{};  ///< Whether there is a plane across X, Y and Z.
    std::optional<Double3> centre; ///< The planes go through this, or else through the middle of the stock.

    /// Returns a reflection for each copy of a move. The last is that of the move itself, and changes nothing.
    std::vector<Reflection> reflections(const Box& stock) const;
};

} // namespace dexcut::app
