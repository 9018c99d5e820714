// Draws lines, dots and labels over the scene, in the viewport's pixels.
#pragma once

#include "app/viewer/ui/widgets.hpp"
#include "picture/camera.hpp"

#include <span>

namespace dexcut::app {

class Sketcher {
  public:
    static constexpr ImU32 shadow = IM_COL32(12, 14, 18, 150);

    explicit Sketcher(const Rect& viewport) : list(*ImGui::GetBackgroundDrawList()), corner_(viewport.low) {
        list.PushClipRect(viewport.low, viewport.high);
    }
    Sketcher(const Sketcher&) = delete;
    Sketcher& operator=(const Sketcher&) = delete;
    ~Sketcher() { list.PopClipRect(); }

    ImDrawList& list;

    ImVec2 at(Pixel pixel) const {
        return {corner_.x + static_cast<float>(pixel.x), corner_.y + static_cast<float>(pixel.y)};
    }

    // These have a dark rim, so that they show on any colour.
    void line(std::span<const Pixel> points, ImU32 tint, float width);
    void dot(Pixel middle, ImU32 tint, float radius);
    /// `anchor` says which fraction of the label's width is to the left of `place`.
    void label(Pixel place, const std::string& words, ImU32 tint, double anchor = 0.5);

  private:
    ImVec2 corner_;
};

} // namespace dexcut::app
