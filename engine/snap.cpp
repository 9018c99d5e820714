#include "engine/snap.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace dexcut {
namespace {

struct TangentPlane {
    Double3 point;
    Double3 normal;

    double height_of(Double3 other) const { return dot(normal, other - point); }
};

/// Those of a few hundred rays that pass within `reach`.
std::vector<TangentPlane> planes_near(const Stock& stock, Double3 centre, double reach) {
    constexpr int each_way = 8;
    const Lattice& lattice = stock.lattice();
    const double stride = std::ceil(reach / lattice.pitch / each_way);
    std::vector<RayId> rays;
    for (int axis = lattice.grid.first_axis; axis < 3; ++axis) {
        const Double3 cell = to_field(lattice.to_steps(centre) / steps_per_cell, axis);
        const Int3 size = to_field(lattice.rays, axis);
        for (int i = -each_way; i <= each_way; ++i) {
            for (int j = -each_way; j <= each_way; ++j) {
                const double u = std::floor(cell.x) + i * stride;
                const double v = std::floor(cell.y) + j * stride;
                if (u >= 0 && v >= 0 && u < size.x && v < size.y) {
                    rays.push_back({axis, static_cast<int>(u), static_cast<int>(v)});
                }
            }
        }
    }
    const std::vector<std::vector<End>> ends = stock.read(rays);
    std::vector<TangentPlane> planes;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        for (const End& end : without_slivers(ends[ray])) {
            const Double3 point = lattice.point_on(rays[ray], end.depth);
            if (length(point - centre) <= reach) {
                planes.push_back({point, lattice.normal_of(end)});
            }
        }
    }
    return planes;
}

template <class Suits>
std::optional<TangentPlane> nearest_plane(const std::vector<TangentPlane>& planes, Double3 point, Suits suits) {
    std::optional<TangentPlane> best;
    for (const TangentPlane& plane : planes) {
        if (suits(plane.normal) && (!best || length(plane.point - point) < length(best->point - point))) {
            best = plane;
        }
    }
    return best;
}

Snapped snap_on(const TangentPlane& face, const std::vector<TangentPlane>& planes, Double3 near, double reach) {
    const Double3 on_face = near - face.normal * face.height_of(near);
    const auto second =
        nearest_plane(planes, near, [&](Double3 normal) { return length(cross(face.normal, normal)) > 0.5; });
    if (!second) {
        return {on_face, Snapped::To::face};
    }
    const Double3 along = normalized(cross(face.normal, second->normal));
    const Double3 across = cross(along, face.normal);
    const Double3 on_edge = on_face - across * (second->height_of(on_face) / dot(across, second->normal));
    if (length(on_edge - on_face) > reach) {
        return {on_face, Snapped::To::face};
    }
    if (const auto third =
            nearest_plane(planes, on_edge, [&](Double3 normal) { return std::abs(dot(along, normal)) > 0.5; })) {
        const Double3 corner = on_edge - along * (third->height_of(on_edge) / dot(along, third->normal));
        if (length(corner - on_face) <= reach) {
            return {corner, Snapped::To::corner};
        }
    }
    return {on_edge, Snapped::To::edge};
}

} // namespace

std::optional<Snapped> snap_to_surface(const Stock& stock, Double3 near, double reach,
                                       const std::optional<Section>& section) {
    const std::vector<TangentPlane> planes = planes_near(stock, near, reach + 2 * stock.lattice().pitch);
    std::optional<TangentPlane> face = nearest_plane(planes, near, [](Double3) { return true; });
    if (section && std::abs(section->height_of(near)) < reach / 2) {
        face = {near - section->normal() * section->height_of(near), section->normal()};
    }
    if (!face) {
        return std::nullopt;
    }
    // Again from the result, since on a curved face the planes nearest to it are the truest.
    const Snapped first = snap_on(*face, planes, near, reach);
    const bool on_section = section && std::abs(section->height_of(near)) < reach / 2;
    const auto nearer =
        nearest_plane(planes, first.point, [&](Double3 normal) { return dot(normal, face->normal) > 0.94; });
    return first.to == Snapped::To::face ? first
                                         : snap_on(on_section ? *face : *nearer, planes, first.point, reach / 2);
}

} // namespace dexcut
