#include "app/viewer/hand/tool_fitting.hpp"

#include "app/viewer/hand/tool_seat.hpp"
#include "job/named_tool.hpp"
#include "tools/cutter_spec.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace dexcut::app {
namespace {

/// Returns the mean normal of the faces near a point, or the axis of the mesh that is within 25 degrees of it.
Double3 facing_at(const Mesh& mesh, Double3 point) {
    const auto distance = [&](const Face& face) {
        return std::min({length(mesh.vertices[face[0]] - point), length(mesh.vertices[face[1]] - point),
                         length(mesh.vertices[face[2]] - point)});
    };
    const auto is_under = [&](const Face& face) {
        const Double3 area = mesh.area_vector(face);
        const auto is_left_of = [&](std::size_t i) {
            return dot(cross(mesh.vertices[face[(i + 1) % 3]] - mesh.vertices[face[i]], point - mesh.vertices[face[i]]),
                       area) >= -1e-9 * dot(area, area);
        };
        return is_left_of(0) && is_left_of(1) && is_left_of(2) && length(area) > 0;
    };
    const Face under = std::ranges::min(mesh.triangles, {}, [&](const Face& face) {
        return is_under(face) ? std::abs(dot(normalized(mesh.area_vector(face)), point - mesh.vertices[face[0]]))
                              : Box::far;
    });
    const double radius = smallest(bounds(mesh).size()) / 4;
    Double3 sum = mesh.area_vector(under);
    for (const Face& face : mesh.triangles) {
        sum = distance(face) < radius && length(mesh.area_vector(face)) < radius * radius ? sum + mesh.area_vector(face)
                                                                                          : sum;
    }
    const Double3 normal = normalized(length(sum) > 0 ? sum : mesh.area_vector(under));
    const double most = largest(absolute(normal));
    const auto snapped = [&](double part) { return std::abs(part) == most ? std::copysign(1.0, part) : 0; };
    return most > 0.9 ? Double3{snapped(normal.x), snapped(normal.y), snapped(normal.z)} : normal;
}

/// Returns the turn that brings a direction to +Z, with the bounds that the mesh then has.
std::pair<RigidMotion, Box> stood_up(const Mesh& mesh, Double3 up) {
    const RigidMotion turn = RigidMotion::of(rounded(turned_toward({}, up).inverse().degrees() * 1e3) / 1e3, {});
    Box box;
    for (const Double3 vertex : mesh.vertices) {
        box.include(turn(vertex));
    }
    return {turn, box};
}

Double3 middle_of_underside(const Box& box) { return {box.centre().x, box.centre().y, box.low.z}; }

} // namespace

std::optional<RigidMotion> sensible_tip(const Box& bounds) {
    const double outside = length(highest(highest(bounds.low, -bounds.high), {}));
    return outside > largest(bounds.size()) / 2 ? std::optional(RigidMotion::of({}, -middle_of_underside(bounds)))
                                                : std::nullopt;
}

RigidMotion tip_at(const Mesh& mesh, Double3 point) {
    const auto [turn, box] = stood_up(mesh, -facing_at(mesh, point));
    // A click is never quite on the middle that it means.
    const Double3 middle = middle_of_underside(box);
    const bool means_middle = length(turn(point) - middle) < std::max(box.size().x, box.size().y) / 4;
    return RigidMotion::of({}, -(means_middle ? middle : turn(point))) * turn;
}

RigidMotion spindle_end_at(const Mesh& mesh, Double3 point) {
    const auto [turn, box] = stood_up(mesh, facing_at(mesh, point));
    return RigidMotion::of({}, -middle_of_underside(box)) * turn;
}

std::string resized_spec(const std::string& spec, double width, bool larger) {
    constexpr std::array<double, 13> widths{0.8, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12};
    const double decade = std::pow(10, std::floor(std::log10(width * 1.001)));
    const double now = width / decade;
    const double next = larger ? *std::upper_bound(widths.begin(), widths.end() - 1, now * 1.01)
                               : *(std::lower_bound(widths.begin() + 1, widths.end(), now * 0.99) - 1);
    if (!tooling::is_cutter_spec(spec)) {
        return scaled_spec(spec, next / now);
    }
    std::string plain = spec;
    const double scale = take_cutter_scale(plain);
    return tooling::scaled_lengths(plain, scale * next / now, 6);
}

} // namespace dexcut::app
