#include "verify/alignment/refinement.hpp"

#include "geometry/least_squares.hpp"

#include <algorithm>

namespace dexcut {
namespace {

/// A point of the moved design, and how far it should go along a normal.
struct Residual {
    Double3 point;
    Double3 normal;
    double gap;
};

/// Returns the small motion that best closes the gaps. They are weighted by Tukey's biweight, which ignores those over
/// `limit`.
RigidMotion closing_motion(std::span<const Residual> residuals, double limit, bool may_turn) {
    Box bounds;
    for (const Residual& residual : residuals) {
        bounds.include(residual.point);
    }
    if (residuals.empty() || length(bounds.size()) == 0) {
        return {};
    }
    const Double3 centre = bounds.centre();
    const double radius = length(bounds.size()) / 2;
    LeastSquares equations;
    for (const auto& [point, normal, gap] : residuals) {
        const Double3 lever = may_turn ? cross(point - centre, normal) / radius : Double3{};
        const double nearness = std::max(1 - gap * gap / (limit * limit), 0.0);
        equations.add({lever.x, lever.y, lever.z, normal.x, normal.y, normal.z}, gap, nearness * nearness);
    }
    const auto [a, b, c, x, y, z] = equations.solve();
    const Double3 spin = Double3{a, b, c} / radius;
    const Mat3 turn = length(spin) > 0 ? Rotation::about(normalized(spin), length(spin)).matrix() : Mat3{};
    return {turn, centre - turn * centre + Double3{x, y, z}};
}

} // namespace

RigidMotion fit_to_samples(RigidMotion motion, const SurfaceSamples& design, const NearestSample& part) {
    std::vector<Residual> residuals;
    for (const double limit : {1.5, 1.0, 1.0, 0.5, 0.5, 0.25}) {
        residuals.clear();
        for (const SurfaceSample& sample : design) {
            const SurfaceSample moved{motion(sample.point), motion.turn * sample.normal};
            if (const SurfaceSample* nearest = part.to(moved)) {
                const Double3 normal = normalized(nearest->normal + moved.normal);
                residuals.push_back({moved.point, normal, dot(normal, nearest->point - moved.point)});
            }
        }
        motion = closing_motion(residuals, limit * part.reach(), true) * motion;
    }
    return motion;
}

RigidMotion fit_to_design(RigidMotion motion, const Bvh& design, const SurfaceSamples& part, double reach,
                          bool may_turn) {
    const double least_limit = std::min(0.02, reach);
    std::vector<Residual> residuals;
    double limit = reach;
    for (int round = 0; round < 8; ++round) {
        residuals.clear();
        const RigidMotion back = motion.inverse();
        for (const auto& [point, normal] : part) {
            // The distance grows along the part's normal only if the nearest face of the design is parallel.
            const double gap = distance_to_design(design, back(point));
            const double step = least_limit;
            if (std::abs(gap) < limit && distance_to_design(design, back(point + normal * step)) - gap > 0.9 * step) {
                residuals.push_back({point, normal, gap});
            }
        }
        if (residuals.empty()) {
            break;
        }
        motion = closing_motion(residuals, limit, may_turn) * motion;
        const auto middle = residuals.begin() + std::ssize(residuals) / 2;
        std::ranges::nth_element(residuals, middle, {}, [](const Residual& each) { return std::abs(each.gap); });
        limit = std::clamp(std::max(5 * std::abs(middle->gap), limit / 2), least_limit, reach);
    }
    return motion;
}

} // namespace dexcut
