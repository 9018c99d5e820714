#include "app/viewer/ui/theme.hpp"

#include <initializer_list>

namespace dexcut::app {

void apply_theme(bool is_light, float scale) {
    const auto pick = [&](unsigned dark, unsigned light) {
        const unsigned rgb = is_light ? light : dark;
        return IM_COL32(rgb >> 16U, rgb >> 8U & 255U, rgb & 255U, 255);
    };
    colour::accent = pick(0xF5AA50, 0xA85A00);
    colour::chosen = pick(0x26748C, 0xA6D4E4);
    colour::faint = pick(0x929AA6, 0x5C6470);
    colour::good = pick(0x78CD87, 0x1A7F37);
    colour::bad = pick(0xFF786E, 0xC62822);
    colour::bar = pick(0x16181C, 0xE2E5EA);
    colour::plot = pick(0x3D9AB5, 0x26748C);
    colour::m_code = pick(0xD88FE8, 0x8A2BA8);
    colour::axes = {pick(0xF07A75, 0xC2332E), pick(0x73D25F, 0x2A7D1A), pick(0x6FA8FF, 0x1C5FD0)};

    ImGuiStyle style;
    (is_light ? ImGui::StyleColorsLight : ImGui::StyleColorsDark)(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.CellPadding = {4, 2};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 4;
    style.ScrollbarSize = 10;
    const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImColor(value);
        }
    };
    paint(pick(0xE2E5EA, 0x1D2025), {ImGuiCol_Text});
    paint(colour::faint, {ImGuiCol_TextDisabled});
    paint(pick(0x1D2025, 0xF1F3F6), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint(pick(0x24282E, 0xF7F8FA), {ImGuiCol_PopupBg});
    paint(pick(0x131519, 0xFFFFFF), {ImGuiCol_FrameBg});
    paint(colour::bar, {ImGuiCol_MenuBarBg});
    paint(pick(0x2A2F37, 0xE0E4EA),
          {ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
    paint(pick(0x363C46, 0xD3D8E0), {ImGuiCol_Button, ImGuiCol_FrameBgActive, ImGuiCol_Separator, ImGuiCol_Border});
    paint(pick(0x464E5B, 0xC2C9D4), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(colour::chosen, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram});
    paint(colour::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines});
    paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;
}

} // namespace dexcut::app
