#include "app/viewer/pointer.hpp"

#include "app/viewer/ui/widgets.hpp"

#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace dexcut::app {
namespace {

constexpr double zoom_per_notch = 1.2;
/// A stroke that stays within this many pixels of a straight line becomes one move, so that a fast mouse does not swamp
/// a slow back end.
constexpr double straightness = 1.2;
/// A button press counts as a click if the cursor moves less than this many pixels.
constexpr double click_slack = 4;

} // namespace

bool Pointer::lifted() const { return drag_ && (modifiers_ & GLFW_MOD_SHIFT) != 0; }

std::vector<HandleOutline> Pointer::outlines() const {
    if (!workspace_.view.display.tool || !workspace_.hand.is_free() || workspace_.view.ruler.on ||
        workspace_.view.picking != Picking::line) {
        return {};
    }
    return gizmo_outlines(workspace_.view.camera, workspace_.session.timeline().pose().position, workspace_.hand.gizmo,
                          em(5.5F));
}

std::optional<Handle> Pointer::lit_handle() const {
    if (drag_) {
        return drag_->handle();
    }
    return over_scene_ && gesture_ == Gesture::none ? pick_handle(outlines(), cursor_, em(0.7F)) : std::nullopt;
}

void Pointer::handle(const Event& event, Pixel cursor, bool over_scene) {
    if (event.kind != Event::Kind::motion) {
        flush();
    }
    modifiers_ = event.modifiers;
    over_scene_ = over_scene;
    if (event.kind == Event::Kind::motion) {
        move(cursor);
    }
    cursor_ = cursor;
    if (event.kind == Event::Kind::scroll && over_scene && gesture_ == Gesture::none) {
        workspace_.view.camera.zoom(std::pow(zoom_per_notch, event.scroll.y), anchor());
    } else if (event.kind == Event::Kind::button && event.action == GLFW_PRESS) {
        if (over_scene && gesture_ == Gesture::none) {
            press(event.code);
        }
    } else if (event.kind == Event::Kind::button && event.code == button_) {
        const std::optional<Double3> picked =
            std::exchange(clicking_, false) ? renderer_.surface_at(pressed_at_) : std::nullopt;
        if (picked) {
            workspace_.click_at(*picked);
        }
        gesture_ = Gesture::none;
        drag_.reset();
    }
}

/// Returns the point of the surface under the cursor. If there is none, returns the point under the cursor that is at
/// the depth of the camera's target.
Double3 Pointer::anchor() const {
    const Camera& camera = workspace_.view.camera;
    // The camera may have moved since the picture was drawn, so only the depth is taken from the picture.
    const std::optional<Double3> surface = renderer_.surface_at(cursor_);
    const Double3 depth = surface && camera.pixel_size(*surface) > 0 ? *surface : camera.target;
    return camera.sight_line(cursor_).meet_plane(depth, camera.axes().z).value_or(camera.target);
}

void Pointer::press(int button) {
    button_ = button;
    pressed_at_ = cursor_;
    if (button == GLFW_MOUSE_BUTTON_LEFT && grab_tool()) {
        gesture_ = Gesture::drag;
        stroke_ = {cursor_};
        workspace_.session.timeline().begin_step();
    } else if (button == GLFW_MOUSE_BUTTON_LEFT && (modifiers_ & GLFW_MOD_SHIFT) == 0) {
        gesture_ = Gesture::orbit;
        clicking_ = true;
        anchor_ = renderer_.surface_at(workspace_.view.camera.size / 2.0).value_or(workspace_.view.camera.target);
    } else {
        gesture_ = Gesture::pan;
        anchor_ = anchor();
    }
}

bool Pointer::grab_tool() {
    if (outlines().empty()) {
        return false;
    }
    const Session& session = workspace_.session;
    const std::optional<Handle> handle = lit_handle();
    const std::optional<Double3> grip = handle ? session.timeline().pose().position
                                               : pick_mesh(*session.picture().flutes, session.timeline().pose(),
                                                           workspace_.view.camera.sight_line(cursor_));
    if (grip) {
        drag_.emplace(workspace_.view.camera, handle.value_or(Handle{}), workspace_.hand.plane,
                      session.timeline().goal_pose(), *grip, cursor_);
    }
    return grip.has_value();
}

void Pointer::move(Pixel to) {
    clicking_ = clicking_ && glm::distance(to, pressed_at_) < click_slack;
    if (gesture_ == Gesture::orbit && !clicking_) {
        workspace_.view.camera.orbit(to - cursor_, anchor_);
    } else if (gesture_ == Gesture::pan) {
        workspace_.view.camera.pan(to - cursor_, anchor_);
    } else if (gesture_ == Gesture::drag) {
        const std::vector<Pixel> chord{stroke_.front(), to};
        if (std::any_of(stroke_.begin(), stroke_.end(),
                        [&](Pixel point) { return distance_to(chord, point) > straightness; })) {
            flush();
        }
        stroke_.push_back(to);
    }
}

void Pointer::flush() {
    if (!drag_ || stroke_.size() < 2) {
        return;
    }
    const bool snap = (modifiers_ & GLFW_MOD_CONTROL) != 0;
    if (const std::optional<Pose> pose = drag_->pose_for(stroke_.back(), snap ? workspace_.hand.step : Snap{})) {
        workspace_.hand.move_tool(*pose, lifted(), true);
    }
    stroke_ = {stroke_.back()};
}

} // namespace dexcut::app
