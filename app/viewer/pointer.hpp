// Handles the mouse in the viewport, where it drags or guides the tool, moves the camera or picks points.
#pragma once

#include "app/viewer/window.hpp"
#include "app/viewer/workspace.hpp"
#include "render/scene_renderer.hpp"

#include <optional>
#include <vector>

namespace dexcut::app {

class Pointer {
  public:
    Pointer(Workspace& workspace, const render::SceneRenderer& renderer) : workspace_(workspace), renderer_(renderer) {}

    /// Handles one event. `cursor` is in the viewport's pixels, and `over_scene` is false if the cursor is over a
    /// panel.
    void handle(const Event& event, Pixel cursor, bool over_scene);
    /// Moves the tool to the latest position of the drag. Call this after a frame's events.
    void flush();

    std::vector<HandleOutline> outlines() const;
    /// Returns the handle to highlight: the one that is being dragged, or else the one under the cursor.
    std::optional<Handle> lit_handle() const;
    /// Returns true during a drag that does not cut because Shift is held.
    bool lifted() const;
    /// Returns the point that a steadied drag has reached, and the cursor that pulls it. Otherwise it is empty.
    std::vector<Pixel> lag() const;

  private:
    enum class Gesture : std::uint8_t { none, orbit, pan, drag, stroke };

    void press(int button);
    void click();
    void scroll(double notches);
    bool grab_tool();
    void move(Pixel to);
    void drag_to(Pixel to);
    /// Returns the guide's mode, which is `free` while a click is wanted for something else.
    Guiding guiding() const;
    bool is_hand_usable() const;
    Double3 anchor() const;

    Workspace& workspace_;
    const render::SceneRenderer& renderer_;
    Gesture gesture_ = Gesture::none;
    int button_ = 0;
    int modifiers_ = 0;
    Pixel cursor_{0};
    bool over_scene_ = false;
    Pixel pressed_at_{0};
    bool clicking_ = false;   ///< True while the left button is down and the cursor has hardly moved.
    bool has_hovered_ = true; ///< False if the cursor has moved since the tool was last put under it.
    double size_notches_ = 0; ///< A touchpad scrolls by parts of a notch.
    Double3 anchor_;
    std::optional<ToolDrag> drag_;
    std::vector<Pixel> stroke_; ///< The last cursor position that became a move, and the positions since.
};

} // namespace dexcut::app
