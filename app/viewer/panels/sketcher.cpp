#include "app/viewer/panels/sketcher.hpp"

namespace dexcut::app {

void Sketcher::line(std::span<const Pixel> points, ImU32 tint, float width) {
    for (const bool is_rim : {true, false}) {
        for (const Pixel point : points) {
            list.PathLineTo(at(point));
        }
        list.PathStroke(is_rim ? shadow : tint, 0, is_rim ? width + em(0.13F) : width);
    }
}

void Sketcher::dot(Pixel middle, ImU32 tint, float radius) {
    list.AddCircleFilled(at(middle), radius + em(0.12F), shadow);
    list.AddCircleFilled(at(middle), radius, tint);
}

void Sketcher::label(Pixel place, const std::string& words, ImU32 tint, double anchor) {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    const Pixel low = place - Pixel{size.x * anchor, size.y / 2};
    const Pixel rim{em(0.4F), em(0.2F)};
    list.AddRectFilled(at(low - rim), at(low + Pixel{size.x, size.y} + rim), IM_COL32(22, 24, 28, 230), em(0.25F));
    list.AddText(at(low), tint, words.c_str());
}

} // namespace dexcut::app
