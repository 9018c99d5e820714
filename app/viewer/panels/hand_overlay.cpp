// Draws what helps in carving by hand: the handles, the tool's height, a hole's depth, the next line and the mirrors.
#include "app/viewer/panels/panels.hpp"
#include "app/viewer/panels/sketcher.hpp"
#include "app/viewer/pointer.hpp"
#include "geometry/planar.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace dexcut::app {
namespace {

void draw_handle(Sketcher& on, const HandleOutline& outline, bool lit) {
    const ImU32 tint = lit ? scene_colour::highlight : scene_colour::axes[outline.handle.axis];
    if (outline.handle.kind == Handle::Kind::plane) {
        on.dot(outline.line[0], lit ? tint : IM_COL32_WHITE, em(0.3F));
        return;
    }
    on.line(outline.line, tint, em(0.17F));
    if (outline.handle.kind == Handle::Kind::slide) {
        const Pixel end = outline.line[1];
        const Pixel along = glm::normalize(end - outline.line[0]) * double{em(0.4F)};
        const Pixel across{-along.y, along.x};
        on.list.AddTriangleFilled(on.at(end + along), on.at(end - along + across), on.at(end - along - across), tint);
    }
}

/// Draws nothing if a point is behind the eye.
void draw_in_scene(Sketcher& on, const Camera& camera, const std::vector<Double3>& points, ImU32 tint) {
    if (std::ranges::all_of(points, [&](Double3 point) { return camera.pixel_size(point) > 0; })) {
        std::vector<Pixel> pixels(points.size());
        std::ranges::transform(points, pixels.begin(), [&](Double3 point) { return camera.project(point); });
        on.line(pixels, tint, em(0.09F));
    }
}

/// The ring lies on the surface, so that it shows how that slopes.
void draw_touch_point(Sketcher& on, const Camera& camera, const Clearance& clearance) {
    constexpr int sides = 24;
    const Mat3 axes = turned_toward({}, clearance.normal).matrix();
    const double radius = em(0.6F) * camera.pixel_size(clearance.on_stock);
    std::vector<Double3> ring(sides + 1);
    for (int i = 0; i <= sides; ++i) {
        const Planar way = towards(whole_turn * i / sides) * radius;
        ring[i] = clearance.on_stock + axes * Double3{way.u, way.v, 0};
    }
    draw_in_scene(on, camera, {clearance.on_tool, clearance.on_stock}, IM_COL32_WHITE);
    draw_in_scene(on, camera, ring, IM_COL32_WHITE);
}

void draw_mirrors(Sketcher& on, const Camera& camera, const Mirror& mirror, const Box& stock) {
    const Box around = widened(stock, largest(stock.size()) / 20);
    for (int axis = 0; axis < 3; ++axis) {
        if (mirror.across.at(axis)) {
            const int first = 1 << (axis + 1) % 3;
            const int second = 1 << (axis + 2) % 3;
            std::vector corners{around.corner(0), around.corner(first), around.corner(first | second),
                                around.corner(second), around.corner(0)};
            for (Double3& corner : corners) {
                corner.at(axis) = mirror.centre.value_or(stock.centre())[axis];
            }
            draw_in_scene(on, camera, corners, with_alpha(scene_colour::axes.at(axis), 170));
        }
    }
}

} // namespace

void hand_overlay(const Workspace& workspace, const Rect& viewport, const Pointer& pointer) {
    const Hand& hand = workspace.hand;
    const Camera& camera = workspace.view.camera;
    if (!hand.is_free() || !workspace.view.display.tool) {
        return;
    }
    Sketcher on(viewport);
    const Double3 tip = workspace.session.timeline().pose().position;
    draw_mirrors(on, camera, hand.mirror, workspace.session.scene().stock_bounds());
    if (const std::optional<Double3> start = workspace.guide.line_start()) {
        draw_in_scene(on, camera, {*start, tip}, scene_colour::highlight);
    }
    if (hand.hole) {
        const Double3 bottom = hand.hole->position - hand.hole->rotation.matrix() * Double3{0, 0, hand.hole_depth};
        draw_in_scene(on, camera, {hand.hole->position, bottom}, scene_colour::highlight);
    } else if (const std::optional<Clearance>& clearance = workspace.clearance();
               clearance && clearance->state == Clearance::State::above) {
        draw_touch_point(on, camera, *clearance);
    }
    if (const std::vector<Pixel> lag = pointer.lag(); !lag.empty()) {
        on.line(lag, IM_COL32_WHITE, em(0.07F));
    }
    for (const HandleOutline& outline : pointer.outlines()) {
        draw_handle(on, outline, outline.handle == pointer.lit_handle());
    }
    // A tool that is guided over the surface always rests on it, and a label would hide the work.
    const bool rests = workspace.guide.mode() != Guiding::free && !hand.hole && !hand.stopped_by;
    if (const std::string words = workspace.tool_status(); !words.empty() && !rests && camera.pixel_size(tip) > 0) {
        on.label(camera.project(tip) + Pixel{-em(1.6F), -em(1.4F)}, words,
                 hand.stopped_by ? scene_colour::highlight : IM_COL32_WHITE, 1);
    }
}

} // namespace dexcut::app
