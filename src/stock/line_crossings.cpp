#include "stock/line_crossings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace dexcut {
namespace {

/// Where the line meets the tangent plane of an end.
struct LineCrossing {
    double along;
    double gap; ///< The distance from the end.
    bool enters;
    SurfacePoint end;
};

/// Returns true if the point is under the tangent plane of the nearest end.
bool is_under_surface(std::span<const SurfacePoint> ends, Double3 point) {
    const auto distance = [&](const SurfacePoint& end) { return length(end.point - point); };
    return std::ranges::min(ends, {}, distance).height_of(point) < 0;
}

/// Returns the crossings that ends near the line give, in order. Of those that are close together and the same way
/// round, it keeps the one that is nearest to its end.
std::vector<LineCrossing> crossings_by_planes(std::span<const SurfacePoint> ends, Double3 point, Double3 direction,
                                              double pitch) {
    std::vector<LineCrossing> all;
    for (const SurfacePoint& end : ends) {
        if (const double slope = dot(end.normal, direction); std::abs(slope) > 0.02) {
            const double along = -end.height_of(point) / slope;
            if (const double gap = length(point + direction * along - end.point); gap < 1.5 * pitch) {
                all.push_back({along, gap, slope < 0, end});
            }
        }
    }
    std::ranges::sort(all, {}, &LineCrossing::along);
    std::vector<LineCrossing> kept;
    for (const LineCrossing& crossing : all) {
        if (kept.empty() || kept.back().enters != crossing.enters || crossing.along - kept.back().along > 2 * pitch) {
            kept.push_back(crossing);
        } else if (crossing.gap < kept.back().gap) {
            kept.back() = crossing;
        }
    }
    return kept;
}

} // namespace

std::vector<SurfacePoint> ends_of_rays(const Stock& stock, std::span<const RayId> rays) {
    const Lattice& lattice = stock.lattice();
    const std::vector<std::vector<End>> ends = stock.read(rays);
    std::vector<SurfacePoint> points;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        for (const End& end : without_slivers(ends[ray])) {
            points.push_back({lattice.point_on(rays[ray], end.depth), lattice.normal_of(end), end.move});
        }
    }
    return points;
}

std::vector<SurfacePoint> ends_of_rays_near(const Stock& stock, std::span<const Double3> points) {
    const Lattice& lattice = stock.lattice();
    std::set<std::array<int, 3>> wanted;
    for (const Double3& point : points) {
        for (int axis = lattice.grid.first_axis; axis < 3; ++axis) {
            const Double3 cell = to_field(lattice.to_steps(point) / steps_per_cell, axis);
            const Int3 size = to_field(lattice.rays, axis);
            for (const double u : {std::floor(cell.x - 0.5), std::floor(cell.x + 0.5)}) {
                for (const double v : {std::floor(cell.y - 0.5), std::floor(cell.y + 0.5)}) {
                    if (u >= 0 && v >= 0 && u < size.x && v < size.y) {
                        wanted.insert({axis, static_cast<int>(u), static_cast<int>(v)});
                    }
                }
            }
        }
    }
    std::vector<RayId> rays;
    rays.reserve(wanted.size());
    for (const auto& [axis, u, v] : wanted) {
        rays.push_back({axis, u, v});
    }
    return ends_of_rays(stock, rays);
}

std::vector<SurfacePoint> line_crossings(const Stock& stock, Double3 point, Double3 direction) {
    const Lattice& lattice = stock.lattice();
    const double first = -furthest_along(lattice.bounds, -direction) - dot(point, direction);
    const double last = furthest_along(lattice.bounds, direction) - dot(point, direction);
    std::vector<Double3> samples(static_cast<std::size_t>(2 * (last - first) / lattice.pitch) + 2);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = point + direction * (first + lattice.pitch / 2 * static_cast<double>(i));
    }
    std::vector<SurfacePoint> ends = ends_of_rays_near(stock, samples);
    std::erase_if(
        ends, [&](const SurfacePoint& end) { return length(cross(end.point - point, direction)) > 2 * lattice.pitch; });

    // Beside an edge, the plane of a face reaches past the face. There the nearest end says which side the line is on.
    std::vector<SurfacePoint> crossings;
    for (const LineCrossing& crossing : crossings_by_planes(ends, point, direction, lattice.pitch)) {
        const Double3 at = point + direction * crossing.along;
        const Double3 inward = direction * (crossing.enters ? lattice.pitch : -lattice.pitch);
        std::vector<SurfacePoint> walls;
        std::ranges::copy_if(ends, std::back_inserter(walls), [&](const SurfacePoint& end) {
            return std::abs(dot(end.normal, direction)) < 0.5 && dot(end.normal, crossing.end.normal) < 0.5 &&
                   length(end.point - at) < 2 * lattice.pitch;
        });
        const bool is_beside_face = !walls.empty() && (!is_under_surface(walls, at + inward) &&
                                                       std::ranges::any_of(walls, [&](const SurfacePoint& wall) {
                                                           return crossing.end.height_of(wall.point) < 0;
                                                       }));
        const bool is_within_wall = !walls.empty() && is_under_surface(walls, at - inward) &&
                                    std::ranges::all_of(walls, [&](const SurfacePoint& wall) {
                                        return crossing.end.height_of(wall.point) > 0;
                                    });
        if (!is_beside_face && !is_within_wall && crossing.enters == (crossings.size() % 2 == 0)) {
            crossings.push_back({at, crossing.end.normal, crossing.end.move});
        }
    }
    crossings.resize(crossings.size() / 2 * 2);
    return crossings;
}

} // namespace dexcut
