#include "app/viewer/hand/gamepad.hpp"

#include "app/viewer/workspace.hpp"
#include "geometry/planar.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

namespace dexcut::app {
namespace {

// These hold for a stick that is pushed all the way.
constexpr double steps_a_second = 20;
constexpr double tilt_degrees_a_second = 45;

/// Leaves out the play around a stick's middle, and gives small movements more of its range.
double beyond_play(double value) {
    constexpr double play = 0.15;
    const double share = std::max(std::abs(value) - play, 0.0) / (1 - play);
    return std::copysign(share * share, value);
}

} // namespace

double Gamepad::pull_of(const GamepadState& state, int trigger) {
    bool& has_rested = has_rested_.at(trigger - GLFW_GAMEPAD_AXIS_LEFT_TRIGGER);
    has_rested = has_rested || state.axes.at(trigger) < -0.9F;
    return has_rested ? beyond_play((state.axes.at(trigger) + 1) / 2) : 0;
}

bool Gamepad::steer(Workspace& workspace, const std::optional<GamepadState>& state, double seconds) {
    if (!state) {
        *this = {};
        return false;
    }
    const GamepadState before = std::exchange(last_, *state);
    const auto is_new = [&](int button) { return state->buttons.at(button) && !before.buttons.at(button); };
    if (is_new(GLFW_GAMEPAD_BUTTON_B)) {
        workspace.undo();
    } else if (is_new(GLFW_GAMEPAD_BUTTON_Y)) {
        workspace.redo();
    } else if (is_new(GLFW_GAMEPAD_BUTTON_LEFT_BUMPER) || is_new(GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER)) {
        workspace.resize_tool(state->buttons[GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER]);
    }

    // Right on a stick is right on the screen, and forward is away from the eye, both on the level.
    const Double3 right = workspace.view.camera.axes().x;
    const Double3 forward = cross({0, 0, 1}, right);
    const auto stick = [&](int x, int y) {
        return right * beyond_play(state->axes.at(x)) - forward * beyond_play(state->axes.at(y));
    };
    const Pose from = workspace.session.timeline().goal_pose();
    const double feed =
        pull_of(*state, GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER) - pull_of(*state, GLFW_GAMEPAD_AXIS_LEFT_TRIGGER);
    const Double3 way =
        stick(GLFW_GAMEPAD_AXIS_LEFT_X, GLFW_GAMEPAD_AXIS_LEFT_Y) - from.rotation.matrix() * Double3{0, 0, feed};
    const Double3 lean = cross({0, 0, 1}, stick(GLFW_GAMEPAD_AXIS_RIGHT_X, GLFW_GAMEPAD_AXIS_RIGHT_Y));
    const bool moves = length(way) + length(lean) > 0;
    if (moves && seconds > 0) {
        const Rotation turn =
            length(lean) > 0
                ? Rotation::about(normalized(lean), length(lean) * tilt_degrees_a_second * radians_per_degree * seconds)
                : Rotation{};
        workspace.hand.move_tool(
            {from.position + way * (workspace.hand.step.length * steps_a_second * seconds), turn * from.rotation},
            state->buttons[GLFW_GAMEPAD_BUTTON_A], is_moving_);
    }
    is_moving_ = moves && (is_moving_ || seconds > 0);
    return moves || state->buttons != before.buttons;
}

} // namespace dexcut::app
