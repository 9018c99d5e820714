// Finds the stock's surface near a point, and along a line that is none of its rays.
#pragma once

#include "stock/stock.hpp"

#include <span>
#include <vector>

namespace dexcut {

/// A point of the surface, which with its normal gives the tangent plane there.
struct SurfacePoint {
    Double3 point;
    Double3 normal;
    std::uint32_t move = raw_stock; ///< As in `End`.

    double height_of(Double3 other) const { return dot(normal, other - point); }
};

/// Returns the ends of the rays, without slivers.
std::vector<SurfacePoint> ends_of_rays(const Stock& stock, std::span<const RayId> rays);

/// Returns the ends of the rays of every field that pass within about a pitch of any of the points.
std::vector<SurfacePoint> ends_of_rays_near(const Stock& stock, std::span<const Double3> points);

/// Returns the points, in order, at which the endless line through `point` enters and leaves the material in turn.
/// Each is on the tangent plane of an end beside the line, so it is exact on a flat face. A face that the line only
/// grazes, or that is less than a pitch wide, may be missed. `direction` must have unit length.
std::vector<SurfacePoint> line_crossings(const Stock& stock, Double3 point, Double3 direction);

} // namespace dexcut
