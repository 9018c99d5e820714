#include "app/viewer/properties/properties.hpp"

#include <fmt/core.h>

namespace dexcut::app {
namespace {

void pose_rows(Workspace& workspace) {
    const Pose pose = workspace.session.timeline().pose();
    TypedPose& typed = workspace.hand.typed_pose;
    label("Tip");
    bool confirmed = edit_fields("##tip", typed.tip, pose.position, Quantity::length(workspace.view.display.units));
    tip("Type a position, with 'in' or 'mm' after it if you like. Tab goes to the next field, and Enter makes one "
        "straight move.");
    label("Angles");
    confirmed = edit_fields("##angles", typed.degrees, pose.rotation.degrees(), Quantity::degrees()) || confirmed;
    tip("Degrees about X, then Y, then Z, through the tip");
    label("");
    ImGui::BeginDisabled(!typed.pending());
    const std::optional<int> pressed = choose("typed", {"Go there", "Cancel"}, -1);
    ImGui::EndDisabled();
    typed = pressed == 1 ? TypedPose{} : typed;
    if (confirmed || pressed == 0) {
        workspace.hand.move_to_typed_pose();
    }
}

void control_rows(Workspace& workspace) {
    Hand& hand = workspace.hand;
    label("Moves");
    if (const auto mode = choose("cutting", {"Cut", "Add", "Pass"}, static_cast<int>(workspace.hand.mode()))) {
        workspace.hand.set_mode(static_cast<HandMode>(*mode));
    }
    tip("The hand's moves remove material, add it (A), or pass through it (C)");
    label("Handles");
    if (const auto mode = choose("handles", {"Move", "Turn"}, static_cast<int>(hand.gizmo))) {
        hand.gizmo = static_cast<GizmoMode>(*mode);
    }
    label("Drag in");
    if (const auto plane = choose("plane", {"Auto", "XY", "XZ", "YZ", "View"}, static_cast<int>(hand.plane))) {
        hand.plane = static_cast<DragPlane>(*plane);
    }
    label("Step");
    if (const auto step = edit_number("##step", hand.step.length, Quantity::size(workspace.view.display.units, 6))) {
        hand.step.length = *step;
    }
    label("Turn by");
    if (const auto step = edit_number("##turn", hand.step.degrees, {{}, "°", 4, 1e-6})) {
        // The step stays under 180 degrees, because a move always turns the shorter way.
        hand.step.degrees = std::min(*step, 179.0);
    }
    if (const auto jump = choose("jump", {"Lift clear", "Put beside"}, -1)) {
        workspace.hand.move_tool(*jump == 0 ? workspace.session.lifted_pose() : workspace.session.pose_beside_stock(),
                                 true);
    }
    tip("Neither cuts");
}

void path_rows(Workspace& workspace) {
    const Timeline& timeline = workspace.session.timeline();
    const std::size_t count = timeline.history().recorded_count();
    const char* start = count > 0 ? "Resume###record" : "Record###record";
    const auto pressed = choose(
        "record", {timeline.history().recording() ? "Pause###record" : start, "Replay", "Clear", "Save…", "Play…"}, -1);
    if (pressed == 0) {
        workspace.hand.toggle_recording();
    } else if (pressed == 1) {
        workspace.hand.replay();
    } else if (pressed == 2) {
        workspace.hand.clear_recording();
    } else if (pressed) {
        workspace.wanted_file = pressed == 3 ? FileUse::save_recording : FileUse::play;
    }
    if (count == 0 && !timeline.history().recording()) {
        text("Nothing is recorded.", colour::faint);
    } else {
        text(fmt::format("Moves: {} {}", count, timeline.history().recording() ? "so far…" : "recorded"),
             timeline.history().recording() ? colour::bad : colour::faint);
    }
}

} // namespace

void hand_properties(Workspace& workspace) {
    const Session& session = workspace.session;
    ImGui::BeginDisabled(!workspace.hand.is_free());
    pose_rows(workspace);
    control_rows(workspace);
    path_rows(workspace);
    ImGui::EndDisabled();
    if (button("Reset the stock")) {
        workspace.reset_stock();
    }
    const double removed = session.stock_volume() - session.measurement().volume;
    fact(removed < 0 ? "Added" : "Removed",
         volume_text(std::abs(removed), session.stock_volume(), workspace.view.display.units));
    if (!session.scene().toolpath() && section("The tool")) {
        hand_tool_rows(workspace);
    }
}

} // namespace dexcut::app
