// Moves the tool with a gamepad.
#pragma once

#include "app/viewer/window.hpp"

#include <array>
#include <optional>

namespace dexcut::app {

class Workspace;

class Gamepad {
  public:
    /// Acts on the gamepad's state for this much time. Returns true if any control is in use.
    bool steer(Workspace& workspace, const std::optional<GamepadState>& state, double seconds);

  private:
    /// Returns how far a trigger is pulled, from 0 to 1.
    double pull_of(const GamepadState& state, int trigger);

    GamepadState last_{};
    /// Some drivers give half a pull until a trigger has first moved, so it counts only once it has been seen at rest.
    std::array<bool, 2> has_rested_{};
    bool is_moving_ = false; ///< One undo step lasts until all sticks and triggers are let go.
};

} // namespace dexcut::app
