// Dear ImGui's context: its input, font and style.
#pragma once

#include "app/viewer/window.hpp"
#include "base/stopwatch.hpp"

#include <deque>
#include <optional>
#include <span>

namespace dexcut::app {

class Gui {
  public:
    /// If `scale` is unset, text and panels are scaled to suit the screen that the window is on.
    Gui(Window& window, std::optional<double> scale);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void begin_frame(std::span<const Event> events, bool is_light);
    static void draw();

    /// Returns true while there are input events that have not been passed to the panels yet.
    bool has_backlog() const { return !backlog_.empty(); }

  private:
    void restyle(bool is_light);
    bool forward(const Event& event) const;

    Window& window_;
    std::optional<double> fixed_scale_;
    float scale_ = 0;
    bool is_light_ = false;
    Stopwatch since_frame_;
    std::deque<Event> backlog_;
};

} // namespace dexcut::app
