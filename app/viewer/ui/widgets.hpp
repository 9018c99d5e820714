// Small widgets that the panels share, apart from the fields (fields.hpp). Sizes are in ems, which are multiples of the
// font size, so that they scale with it.
#pragma once

#include "app/viewer/ui/control_log.hpp"
#include "app/viewer/ui/icons.hpp"
#include "app/viewer/ui/theme.hpp"
#include "app/viewer/units.hpp"

#include <imgui.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace dexcut::app {

struct Rect {
    ImVec2 low;
    ImVec2 high;

    ImVec2 size() const { return {high.x - low.x, high.y - low.y}; }
    bool contains(double x, double y) const { return x >= low.x && y >= low.y && x < high.x && y < high.y; }
};

inline float em(float count) { return count * ImGui::GetFontSize(); }

/// Begins a window that is fixed in `place`. End it with ImGui::End.
void begin_fixed(const char* name, const Rect& place, ImGuiWindowFlags flags = 0);
/// Begins a modal dialog in the middle of the screen. A height of 0 fits its contents. If this returns true, end the
/// dialog with ImGui::EndPopup.
bool begin_modal(const char* title, ImVec2 size);
/// Draws a collapsible heading, and returns true while it is open.
bool section(const char* title, bool starts_open = true);
/// Takes up the rest of the row at this height, and fills it with the colour of fields.
Rect canvas(float height);

// These never treat the text as a format string or an ImGui label, so any file name is shown as it is.
void text(const std::string& words, std::optional<ImU32> tint = {});
void wrapped_text(const std::string& words, std::optional<ImU32> tint = {});
/// Draws a text on the current window without taking up room. `anchor` says which fraction of its size is before `at`.
void draw_text(ImVec2 at, const std::string& words, ImU32 tint, ImVec2 anchor = {});
/// Shows a tooltip while the mouse is over the previous item.
void tip(const std::string& words);
/// Starts a row with a label; the next item fills the rest of it.
void label(const std::string& words);
/// Returns the latest label, which names the controls of its row.
const std::string& row_name();
void fact(const char* name, const std::string& value);
/// Draws a row that can be clicked, with an icon before its text and a faint remark after it. Returns true if it is.
bool list_row(const char* icon, const std::string& words, bool is_chosen = false, const std::string& remark = {});

/// A width of 0 fits the words, and a negative one leaves that much of the row.
bool button(const char* words, float width = -FLT_MIN);
bool toggle_button(const char* words, bool on, float width = 0);
/// Draws a square button with no frame. `name` is its tooltip.
bool icon_button(const char* icon, const std::string& name, bool on = false);
bool checkbox(const char* words, bool& value);
/// Returns the width of each of `count` items that share `width`, or else the rest of the row.
float share_of_row(std::size_t count, float gap, std::optional<float> width = {});
/// Draws buttons that share the rest of the row, and returns the index of the one that was pressed. A press of button
/// `current` counts only if `again` is true.
std::optional<int> choose(const char* id, const std::vector<const char*>& words, int current, bool again = false);
/// Draws a drop-down list that shows `shown`, and returns the index of the item that was chosen from it. An `id` that
/// starts with "##" leaves the list's name to its row.
std::optional<std::size_t> drop_down(const char* id, const std::string& shown, const std::vector<std::string>& items);

/// Formats a number with `digits` decimals, and with spaces between thousands.
std::string grouped(double value, int digits = 0);
/// Formats a volume with enough decimals to show a small change in the volume `whole`.
std::string volume_text(double volume, double whole, Units units);

} // namespace dexcut::app
