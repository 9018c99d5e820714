#include "app/viewer/panels/pane_layout.hpp"

#include <algorithm>
#include <cmath>

namespace dexcut::app {
namespace {

constexpr float least_pane_ems = 12;
constexpr float least_tree_ems = 4;

float border_width() { return std::round(em(0.3F)); }

/// Returns the pointer's position across the border while that is dragged.
std::optional<float> drag_border(const char* name, const Rect& place, bool is_upright) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::bar);
    begin_fixed(name, place, ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::InvisibleButton(name, {std::max(place.size().x, 1.0F), std::max(place.size().y, 1.0F)});
    log_control(name);
    const bool is_dragged = ImGui::IsItemActive();
    if (is_dragged || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        ImGui::GetWindowDrawList()->AddRectFilled(place.low, place.high, colour::chosen);
    }
    ImGui::End();
    return is_dragged ? std::optional(is_upright ? ImGui::GetMousePos().x : ImGui::GetMousePos().y) : std::nullopt;
}

} // namespace

PaneLayout::PaneLayout(const Preferences& preferences, bool has_panes, bool has_transport) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float row = ImGui::GetFrameHeight();
    const float border = has_panes ? border_width() : 0;
    toolbar = {{0, row}, {size.x, std::round(2 * row + em(0.5F))}};
    const float top = toolbar.high.y;
    status = {{0, std::max(size.y - std::round(em(1.6F)), top + 1)}, size};
    const float bottom = std::max(status.low.y - (has_transport ? std::round(row + em(0.5F)) : 0), top + 1);
    transport = {{0, bottom}, {size.x, status.low.y}};

    // In a narrow window the panes give way, so that the scene keeps a quarter of it.
    const float squeeze = std::min(0.75F * size.x / em(preferences.left_width + preferences.right_width), 1.0F);
    const float left = has_panes ? std::round(squeeze * em(preferences.left_width)) : 0;
    const float right = has_panes ? size.x - std::round(squeeze * em(preferences.right_width)) : size.x;
    const float wanted =
        preferences.tree_height > 0 ? em(preferences.tree_height) : std::max(bottom - top - em(29), em(12));
    const float split =
        top + std::round(std::min(wanted, (preferences.tree_height > 0 ? 0.7F : 0.4F) * (bottom - top)));
    tree = {{0, top}, {left, split}};
    properties = {{0, split + border}, {left, bottom}};
    scene = {{left + border, top}, {std::max(right - border, left + border + 1), bottom}};
    tabs = {{right, top}, {size.x, bottom}};
}

void PaneLayout::drag_borders(Preferences& preferences) const {
    const auto ems = [](float pixels, float least, float most) {
        return std::max(std::min(pixels, most) / em(1), least);
    };
    const float most = 0.75F * tabs.high.x;
    if (const auto x = drag_border("Left border", {{tree.high.x, scene.low.y}, {scene.low.x, scene.high.y}}, true)) {
        preferences.left_width = ems(*x - border_width() / 2, least_pane_ems, most - tabs.size().x);
    }
    if (const auto x = drag_border("Right border", {{scene.high.x, scene.low.y}, {tabs.low.x, scene.high.y}}, true)) {
        preferences.right_width = ems(tabs.high.x - *x - border_width() / 2, least_pane_ems, most - tree.size().x);
    }
    if (const auto y = drag_border("Tree border", {{0, tree.high.y}, {tree.high.x, properties.low.y}}, false)) {
        preferences.tree_height = ems(*y - tree.low.y - border_width() / 2, least_tree_ems, 0.7F * scene.size().y);
    }
}

} // namespace dexcut::app
