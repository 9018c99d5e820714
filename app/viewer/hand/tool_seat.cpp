#include "app/viewer/hand/tool_seat.hpp"

#include "geometry/bvh.hpp"
#include "geometry/planar.hpp"
#include "tools/deposit.hpp"
#include "tools/revolve.hpp"

#include <algorithm>
#include <cmath>

namespace dexcut::app {
namespace {

std::shared_ptr<const Mesh> head_of(const ToolShape& tool) {
    if (tool.solid) {
        return {tool.solid, &tool.solid->mesh()};
    }
    return std::make_shared<Mesh>(revolve(deposit_of(tool).cutter->flutes, tool.cutter->radius() / 3000, 0));
}

/// Returns the direction that is `tilt` radians from straight down, at a share of a turn about the axis.
Double3 downward(double tilt, double turns) {
    const Planar across = towards(whole_turn * turns) * std::sin(tilt);
    return {across.u, across.v, -std::cos(tilt)};
}

} // namespace

Rotation turned_toward(const Rotation& from, Double3 axis) {
    const Double3 present = from.matrix() * Double3{0, 0, 1};
    const Double3 about = cross(present, axis);
    const double angle = std::atan2(length(about), dot(present, axis));
    if (angle < 1e-9) {
        return from;
    }
    return (Rotation::about(length(about) > 1e-9 ? normalized(about) : from.matrix() * Double3{1, 0, 0}, angle) * from)
        .unit();
}

ToolSeat::ToolSeat(const ToolShape& tool) : tool_(tool), head_(head_of(tool)) {
    const Box box = bounds(*head_);
    radius_ = std::max(box.size().x, box.size().y) / 2;
    // On a ball of radius r, the point whose normal is tilted by an angle a is r (1 - cos a) above the lowest.
    constexpr double tilt = 30 * radians_per_degree;
    double rise = 0;
    for (const double turns : {0.0, 0.25, 0.5, 0.75}) {
        rise += (furthest(downward(tilt, turns)).z - box.low.z) / 4;
    }
    centre_ = {box.centre().x, box.centre().y, box.low.z + std::min(rise / (1 - std::cos(tilt)), radius_)};
}

Double3 ToolSeat::furthest(Double3 way) const {
    return std::ranges::max(head_->vertices, {}, [&](Double3 vertex) { return dot(vertex, way); });
}

double ToolSeat::reach(const Rotation& rotation, Double3 way) const {
    const Double3 own = rotation.inverse().matrix() * way;
    return dot(furthest(own) - centre_, own);
}

Pose ToolSeat::sunk(Double3 point, Double3 normal, const Rotation& rotation, double depth) const {
    return {point + normal * (reach(rotation, -normal) - depth) - rotation.matrix() * centre_, rotation};
}

double ToolSeat::depth_for(Double3 normal, const Rotation& rotation, double height) const {
    const double thickness = reach(rotation, normal) + reach(rotation, -normal);
    return std::max(thickness - height, thickness / 10);
}

const std::vector<Double3>& ToolSeat::underside() {
    if (!underside_.empty()) {
        return underside_;
    }
    constexpr int rows = 11;
    constexpr int around = 24;
    underside_.push_back(furthest(downward(0, 0)));
    for (int i = 0; i < 2 * around; ++i) {
        underside_.push_back(furthest(downward(i < around ? 0.5 : 1.3, static_cast<double>(i) / around)));
    }
    const Bvh tree = make_bvh(*head_);
    const Box box = tree.bounds();
    for (int i = 0; i < rows * rows; ++i) {
        const Double3 share = (Int3{i % rows, i / rows, 0}.as<double>() + Double3{0.5, 0.5, 0}) / rows;
        const Double3 below = box.low + Double3{share.x * box.size().x, share.y * box.size().y, -radius_};
        if (const RayHit hit = tree.view().first_hit((below - tree.origin).as<float>(), {0, 0, 1}); hit.distance >= 0) {
            underside_.push_back(below + Double3{0, 0, hit.distance});
        }
    }
    return underside_;
}

} // namespace dexcut::app
