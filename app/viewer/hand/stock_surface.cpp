#include "app/viewer/hand/stock_surface.hpp"

#include <algorithm>
#include <cmath>

namespace dexcut::app {

void StockSurface::follow() {
    if (!is_frozen_ && simulation_ != session_.simulation()) {
        caster_.reset();
        simulation_ = session_.simulation();
    }
}

ToolSeat& StockSurface::seat() {
    const ToolShape& shown = session_.picture().shape;
    return seat_ && seat_->tool() == shown ? *seat_ : seat_.emplace(shown);
}

SurfaceCaster& StockSurface::caster() {
    if (is_frozen_) {
        return caster_.value();
    }
    follow();
    constexpr double most_cells_in_radius = 32;
    const double radius = std::min(seat().radius(), largest(session_.bounds().size()) / 8);
    const int level = std::max(std::ilogb(radius / simulation_->lattice().pitch / most_cells_in_radius) + 1, 0);
    if (!caster_ || caster_->level() != level) {
        caster_.emplace(simulation_->stream(), simulation_->stock(), level);
    }
    caster_->follow();
    return *caster_;
}

void StockSurface::freeze() {
    release();
    session_.finish();
    caster();
    is_frozen_ = true;
}

void StockSurface::hold(const Pose& from, const Pose& to) {
    if (!is_frozen_ || simulation_ != session_.simulation()) {
        return;
    }
    const ToolPicture& picture = session_.picture();
    const Box& own = picture.flute_bounds;
    const bool is_endless = picture.shape.cutter && picture.shape.cutter->flutes.back().top == endless;
    const double top = is_endless ? farthest_from(simulation_->lattice().bounds, to.position) : own.high.z;
    const double radius = farthest_from({{own.low.x, own.low.y, 0}, {own.high.x, own.high.y, 0}}, {});
    const double travel = length(to.position - from.position) +
                          (radius + std::max(top, -own.low.z)) * turn_between(from.rotation, to.rotation).radians;
    const Double3 axis = to.rotation.matrix() * Double3{0, 0, 1};
    caster().hold(to.position + axis * own.low.z, to.position + axis * top, radius + travel);
}

std::optional<CastHit> StockSurface::seen_at(Pixel pixel, bool keeps_to_face) {
    const SightLine sight = view_.camera.sight_line(pixel);
    // Without perspective, what is behind the eye is seen too.
    const double back = view_.camera.perspective ? 0 : farthest_from(session_.bounds(), sight.origin);
    CastRay ray{sight.origin - sight.direction * back, sight.direction};
    if (const std::optional<Section>& section = view_.display.style.section) {
        const double to_plane = -section->height_of(ray.origin) / dot(section->normal(), ray.direction);
        const bool starts_hidden = section->height_of(ray.origin) > 0;
        if (starts_hidden && !(to_plane > 0 && to_plane < Box::far)) {
            return std::nullopt;
        }
        ray = starts_hidden ? CastRay{ray.origin + ray.direction * to_plane, ray.direction}
                            : CastRay{ray.origin, ray.direction, to_plane > 0 ? to_plane : Box::far};
    }
    SurfaceCaster& own = caster();
    std::optional<CastHit> hit = own.cast({&ray, 1}).front();
    if (!hit || hit->leaves) {
        return std::nullopt;
    }
    const double radius = std::min(seat().radius(), largest(session_.bounds().size()) / 8);
    hit->normal = own.mean_normal(*hit, radius, keeps_to_face ? 0.9 : -0.2);
    return hit;
}

double StockSurface::thickness_under(const CastHit& hit, double most) {
    SurfaceCaster& own = caster();
    const double start = simulation_->lattice().pitch / 10;
    const CastRay ray{hit.point - hit.normal * start, -hit.normal, most};
    const std::optional<CastHit> far_side = own.cast({&ray, 1}).front();
    return far_side && far_side->leaves ? std::min(start + far_side->distance, most) : most;
}

Clearance StockSurface::clearance(const Pose& pose) {
    SurfaceCaster& own = caster();
    // The rays start a little way inside the tool, since the surface that it has just cut may lie there.
    const double cell = std::ldexp(simulation_->lattice().pitch, own.level());
    const Mat3 turn = pose.rotation.matrix();
    const Double3 down = turn * Double3{0, 0, -1};
    std::vector<CastRay> rays(seat().underside().size());
    std::ranges::transform(seat().underside(), rays.begin(), [&](Double3 point) {
        return CastRay{pose.position + turn * point - down * cell, down};
    });
    const std::vector<std::optional<CastHit>> hits = own.cast(rays);
    const std::optional<CastHit> first = std::ranges::min(
        hits, {}, [](const std::optional<CastHit>& hit) { return hit ? (hit->leaves ? 0 : hit->distance) : Box::far; });
    if (!first) {
        return {};
    }
    const double height = first->distance - cell;
    if (first->leaves || height < cell / 10) {
        return {first->leaves || height < -cell / 2 ? Clearance::State::inside : Clearance::State::touching};
    }
    return {Clearance::State::above, first->point - down * height, first->point, first->normal};
}

} // namespace dexcut::app
