// Turns a point that was picked in a picture into an exact point of the stock.
#pragma once

#include "picture/shot.hpp"
#include "stock/stock.hpp"

#include <cstdint>
#include <optional>

namespace dexcut {

struct Snapped {
    enum class To : std::uint8_t { face, edge, corner };

    Double3 point;
    To to;
    std::uint32_t move = raw_stock; ///< The move that made the face nearest to the picked point.
    Double3 direction{};            ///< The normal of a face, or the direction of an edge.
};

/// Returns a corner within `reach` of `near`, or else the nearest point of an edge within `reach`, or else that of a
/// face. The section plane counts as a face. Returns nothing if no surface is near.
std::optional<Snapped> snap_to_surface(const Stock& stock, Double3 near, double reach,
                                       const std::optional<Section>& section);

} // namespace dexcut
