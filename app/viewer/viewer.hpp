// Runs one frame of the viewer: it reads the events, draws the panels, cuts, and draws the scene.
#pragma once

#include "app/viewer/hand/gamepad.hpp"
#include "app/viewer/open.hpp"
#include "app/viewer/panels/main_window.hpp"
#include "app/viewer/pointer.hpp"
#include "app/viewer/scene_feed.hpp"
#include "app/viewer/ui/gui.hpp"
#include "app/viewer/ui/widgets.hpp"

namespace dexcut::app {

class Viewer {
  public:
    /// If `look` is unset, the camera and the style stay as the workspace has them.
    Viewer(Window& window, Workspace& workspace, const ViewSettings& options,
           const std::optional<PictureSettings>& look);

    /// Runs one frame. If `may_sleep` is true and nothing is going on, it first waits for input.
    void frame(bool may_sleep);

    /// These return the time spent on cutting and on rendering the stock, summed over all frames.
    double cut_ms() const { return cut_ms_; }
    double surface_ms() const { return feed_.surface_ms(); }

  private:
    bool has_work() const;
    void dispatch(std::span<const Event> events);
    void cut();
    bool draw_scene();
    void collect_timings();

    Window& window_;
    Workspace& workspace_;
    Gui gui_;
    render::SceneRenderer renderer_;
    SceneFeed feed_;
    Pointer pointer_;
    Gamepad gamepad_;
    MainWindow panels_;
    /// The initial view, which is kept here until the viewport's size is known.
    std::optional<PictureSettings> first_look_;
    int busy_frames_ = 1; ///< The number of frames still to draw before the viewer may sleep.
    std::weak_ptr<Simulation> shown_simulation_;
    std::size_t pauses_ = 0; ///< See `write_control_log`.

    glm::ivec2 window_size_ = window_.size(); ///< Only a size that the user has given the window is remembered.
    Stopwatch since_frame_;
    double cut_ms_ = 0;
};

} // namespace dexcut::app
