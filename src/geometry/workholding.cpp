#include "geometry/workholding.hpp"

#include "geometry/shapes.hpp"

#include <cmath>
#include <numbers>

namespace dexcut {
namespace {

/// Returns an upright prism whose corners are `radius` from the point (x, 0).
Mesh upright_prism(std::uint32_t sides, double x, double radius, double bottom, double top) {
    const auto corner = [&](std::uint32_t ring, std::uint32_t side) {
        const double angle = -2 * std::numbers::pi * side / sides;
        return Double3{x + radius * std::cos(angle), radius * std::sin(angle), ring == 0 ? bottom : top};
    };
    return make_capped_grid(2, sides, corner, {x, 0, bottom}, {x, 0, top});
}

} // namespace

Mesh make_vise(const ViseShape& vise) {
    const double side = vise.width / 2;
    const double inner = vise.opening / 2;
    const double outer = inner + vise.jaw_thickness;
    const double bed = 0.6 * vise.jaw_thickness;
    // The bed is a little narrower than the jaws, and they reach into it, so that no two faces coincide.
    Mesh mesh = make_box({{-0.98 * side, -outer - bed, -vise.height - bed}, {0.98 * side, outer + bed, -vise.height}});
    append(mesh, make_box({{-side, inner, -vise.height - bed / 2}, {side, outer, 0}}));
    append(mesh, make_box({{-side, -outer, -vise.height - bed / 2}, {side, -inner, 0}}));
    return mesh;
}

Mesh make_clamp(const ClampShape& clamp) {
    const double side = clamp.width / 2;
    const double stud = -0.4 * clamp.length;
    const double nut_top = clamp.thickness + 0.45 * clamp.width;
    Mesh mesh = make_box({{-clamp.length, -side, 0}, {0, side, clamp.thickness}});
    append(mesh, make_box({{-1.1 * clamp.length, -0.9 * side, -clamp.height},
                           {-0.85 * clamp.length, 0.9 * side, clamp.thickness / 2}}));
    append(mesh, upright_prism(24, stud, 0.45 * side, -clamp.height, nut_top + 0.2 * clamp.width));
    append(mesh, upright_prism(6, stud, 0.85 * side, clamp.thickness / 2, nut_top));
    return mesh;
}

} // namespace dexcut
