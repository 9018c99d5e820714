#include "app/viewer/ui/widgets.hpp"

#include "app/viewer/ui/fonts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace dexcut::app {
namespace {

constexpr float label_ems = 5.6F;

std::string& latest_label() {
    static std::string words;
    return words;
}

} // namespace

void begin_fixed(const char* name, const Rect& place, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place.low);
    ImGui::SetNextWindowSize(place.size());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

bool begin_modal(const char* title, ImVec2 size) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(size.x, screen.x), std::min(size.y, screen.y)});
    return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

bool section(const char* title, bool starts_open) {
    const bool is_open = ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    log_control(title);
    return is_open;
}

Rect canvas(float height) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), height};
    const Rect place{low, {low.x + size.x, low.y + size.y}};
    ImGui::InvisibleButton("canvas", size);
    ImGui::GetWindowDrawList()->AddRectFilled(place.low, place.high, ImGui::GetColorU32(ImGuiCol_FrameBg), em(0.25F));
    return place;
}

void draw_text(ImVec2 at, const std::string& words, ImU32 tint, ImVec2 anchor) {
    want_glyphs(words);
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    ImGui::GetWindowDrawList()->AddText({std::round(at.x - anchor.x * size.x), std::round(at.y - anchor.y * size.y)},
                                        tint, words.c_str());
}

void text(const std::string& words, std::optional<ImU32> tint) {
    ImGui::PushStyleColor(ImGuiCol_Text, tint.value_or(ImGui::GetColorU32(ImGuiCol_Text)));
    want_glyphs(words);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
    log_control(words);
}

void wrapped_text(const std::string& words, std::optional<ImU32> tint) {
    ImGui::PushTextWrapPos(0);
    text(words, tint);
    ImGui::PopTextWrapPos();
}

void tip(const std::string& words) {
    if (!words.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(24));
        want_glyphs(words);
        ImGui::TextUnformatted(words.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void label(const std::string& words) {
    latest_label() = words;
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", words.c_str());
    ImGui::SameLine(start + em(label_ems));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

const std::string& row_name() { return latest_label(); }

void fact(const char* name, const std::string& value) {
    text(name, colour::faint);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(value.c_str()).x, 0.0F));
    text(value);
}

bool list_row(const char* icon, const std::string& words, bool is_chosen, const std::string& remark) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    ImGui::PushStyleColor(ImGuiCol_Header, colour::chosen);
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered,
                          is_chosen ? colour::chosen : ImGui::GetColorU32(ImGuiCol_HeaderHovered));
    const bool is_clicked = ImGui::Selectable(("##" + words + remark).c_str(), is_chosen);
    ImGui::PopStyleColor(2);
    log_control(words);
    const ImU32 plain = ImGui::GetColorU32(ImGuiCol_Text);
    const float start = corner.x + (*icon != 0 ? em(1.4F) : 0);
    const float remark_start = start + ImGui::CalcTextSize(words.c_str()).x + em(0.6F);
    draw_text(corner, icon, is_chosen ? plain : colour::faint);
    draw_text({start, corner.y}, words, plain);
    draw_text({remark_start, corner.y}, remark, is_chosen ? with_alpha(plain, 190) : colour::faint);
    if (remark_start + ImGui::CalcTextSize(remark.c_str()).x > right) {
        tip(remark.empty() ? words : words + "\n" + remark);
    }
    return is_clicked;
}

bool button(const char* words, float width) {
    const bool pressed = ImGui::Button(words, {width, 0});
    log_control(words);
    return pressed;
}

bool toggle_button(const char* words, bool on, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? colour::chosen : ImGui::GetColorU32(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? colour::chosen : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool pressed = button(words, width);
    ImGui::PopStyleColor(2);
    return pressed;
}

bool icon_button(const char* icon, const std::string& name, bool on) {
    const std::string plain_name = name.substr(0, std::min(name.find(" ("), name.find('\n')));
    ImGui::PushStyleColor(ImGuiCol_Button, on ? colour::chosen : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? colour::chosen : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool pressed =
        ImGui::Button(fmt::format("{}###{}", icon, plain_name).c_str(), {ImGui::GetFrameHeight() + em(0.2F), 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    log_control(plain_name);
    tip(name);
    return pressed;
}

bool checkbox(const char* words, bool& value) {
    const bool pressed = ImGui::Checkbox(words, &value);
    log_control(words);
    return pressed;
}

float share_of_row(std::size_t count, float gap, std::optional<float> width) {
    const float all = width.value_or(ImGui::GetContentRegionAvail().x);
    return std::max((all - gap * static_cast<float>(count - 1)) / static_cast<float>(count), 1.0F);
}

std::optional<std::size_t> drop_down(const char* id, const std::string& shown, const std::vector<std::string>& items) {
    std::optional<std::size_t> chosen;
    want_glyphs(shown);
    if (!ImGui::BeginCombo((std::string("##") + id).c_str(), shown.c_str(), ImGuiComboFlags_HeightLarge)) {
        log_control(*id == '#' ? row_name() : id);
        return chosen;
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        chosen = list_row("", items[i], items[i] == shown) ? i : chosen;
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen;
}

std::optional<int> choose(const char* id, const std::vector<const char*>& words, int current, bool again) {
    const float gap = em(0.15F);
    const float width = share_of_row(words.size(), gap);
    std::optional<int> pressed;
    int index = 0;
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    ImGui::BeginGroup();
    for (const char* word : words) {
        if (index > 0) {
            ImGui::SameLine(0, gap);
        }
        if (toggle_button(word, index == current, width) && (again || index != current)) {
            pressed = index;
        }
        ++index;
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
    ImGui::PopID();
    return pressed;
}

std::string grouped(double value, int digits) {
    std::string number = fmt::format("{:.{}f}", value, digits);
    for (std::size_t end = std::min(number.find('.'), number.size()); end > 3 && std::isdigit(number[end - 4]) != 0;
         end -= 3) {
        number.insert(end - 3, 1, ' ');
    }
    return number;
}

std::string volume_text(double volume, double whole, Units units) {
    const double unit = std::pow(units.millimetres(), 3);
    const int digits = std::clamp(6 - static_cast<int>(std::floor(std::log10(std::max(whole / unit, 1e-3)))), 0, 9);
    return fmt::format("{} {}³", grouped(std::max(volume / unit, 0.0), digits), units.name());
}

} // namespace dexcut::app
