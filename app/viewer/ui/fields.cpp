#include "app/viewer/ui/fields.hpp"

#include "app/viewer/typed_text.hpp"
#include "app/viewer/ui/fonts.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace dexcut::app {
namespace {

constexpr float suffix_ems = 1.75F;

/// A text that the user has left in a field, and that has not become the field's value.
struct LeftText {
    std::string text;
    std::string value; ///< The field's value then. The text is dropped once that changes.
    std::string error; ///< It is empty while the edit is under way.
};

struct FieldMemory {
    std::map<ImGuiID, LeftText> left;
    /// ImGui forgets a field's text when the user leaves it, so the text of the one that is being edited is kept here.
    std::string typing;
    std::size_t error_count = 0;
};

FieldMemory& field_memory() {
    static FieldMemory memory;
    return memory;
}

int resize_string(ImGuiInputTextCallbackData* data) {
    auto& value = *static_cast<std::string*>(data->UserData);
    value.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = value.data();
    return 0;
}

bool input_string(const char* id, std::string& value, const char* hint) {
    want_glyphs(value);
    return ImGui::InputTextWithHint(id, hint, value.data(), value.capacity() + 1,
                                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackResize |
                                        ImGuiInputTextFlags_AutoSelectAll,
                                    resize_string, &value);
}

template <class Value> struct Typed {
    std::optional<Value> value; ///< This is set once the user has typed a new value and left the field.
    bool entered = false;       ///< This is true if the field was left with Enter and its text is valid.
};

Typed<std::string> text_field(const char* id, const std::string& value, const char* hint, const std::string& name) {
    FieldMemory& memory = field_memory();
    const ImGuiID key = ImGui::GetID(id);
    if (const auto left = memory.left.find(key); left != memory.left.end() && left->second.value != value) {
        memory.left.erase(left);
    }
    const LeftText left = memory.left.contains(key) ? memory.left[key] : LeftText{value, value, ""};
    std::string shown = left.text;
    const bool entered = input_string(id, shown, hint);
    log_control(name);
    if (entered || ImGui::IsItemEdited()) {
        memory.typing = shown;
    }
    if (!left.error.empty()) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colour::bad, em(0.25F), 0,
                                            em(0.1F));
        log_control(fmt::format("{} is wrong: {}", name, left.text));
        tip(left.error + "\n ");
    }
    if (!ImGui::IsItemDeactivatedAfterEdit()) {
        return {std::nullopt, entered && left.error.empty()};
    }
    memory.left[key] = {memory.typing, value, ""};
    return {memory.typing != value ? std::optional(memory.typing) : std::nullopt, entered};
}

/// An empty text gives an empty number, if there is a `hint` for that.
Typed<std::optional<double>> number_field(const char* id, std::optional<double> value, const Quantity& quantity,
                                          const char* hint, const std::string& name) {
    const Units units = quantity.units;
    const auto shown = [&](double number) {
        const double scale = std::pow(10, quantity.digits + (units.inches ? 1 : 0));
        return fmt::format("{:.15g}", std::round(number / units.millimetres() * scale) / scale + 0.0);
    };
    const auto [text, entered] = text_field(id, value ? shown(*value) : "", hint, name);
    if (!text) {
        return {std::nullopt, entered};
    }
    const std::optional<double> number = parse_typed_length(*text, units);
    if ((number >= quantity.least && number <= quantity.most) || (*hint != 0 && trim(*text).empty())) {
        return {std::make_optional(number && quantity.digits == 0 ? std::optional(std::round(*number)) : number),
                entered};
    }
    const bool is_small = number && *number < quantity.least;
    field_memory().left[ImGui::GetID(id)].error =
        !number ? "This is not a number. Type one such as 12.5, 1/32 or 0.25in."
                : (is_small && shown(quantity.least) == "0" && quantity.least > 0
                       ? "This must be more than 0."
                       : fmt::format("This must be at {} {}.", is_small ? "least" : "most",
                                     shown(is_small ? quantity.least : quantity.most)));
    return {};
}

/// Returns the width that the next item would have, less the room for the unit.
float width_before_suffix(const Quantity& quantity) {
    const float room = std::max(em(suffix_ems), ImGui::CalcTextSize(quantity.suffix.c_str()).x + em(0.3F));
    return std::max(ImGui::CalcItemWidth() - (quantity.suffix.empty() ? 0 : room), 1.0F);
}

void draw_suffix(const Quantity& quantity) {
    const ImVec2 end = ImGui::GetItemRectMax();
    draw_text({end.x + em(0.25F), end.y - ImGui::GetStyle().FramePadding.y}, quantity.suffix, colour::faint, {0, 1});
}

} // namespace

void follow_edits(bool is_busy, std::size_t error_count, const std::string& last_error) {
    FieldMemory& memory = field_memory();
    const bool has_failed = std::exchange(memory.error_count, error_count) != error_count;
    for (auto& [key, left] : memory.left) {
        left.error = has_failed && left.error.empty() && left.text != left.value ? last_error : left.error;
    }
    std::erase_if(memory.left, [&](const auto& entry) { return !is_busy && entry.second.error.empty(); });
}

std::optional<std::string> edit_text(const char* id, const std::string& value, const char* hint) {
    return text_field((std::string("##") + id).c_str(), value, hint, *id == '#' ? row_name() : id).value;
}

std::optional<std::optional<double>> edit_optional(const char* id, std::optional<double> value,
                                                   const Quantity& quantity, const char* hint) {
    ImGui::SetNextItemWidth(width_before_suffix(quantity));
    const Typed<std::optional<double>> typed = number_field(id, value, quantity, hint, row_name());
    draw_suffix(quantity);
    return typed.value;
}

std::optional<double> edit_number(const char* id, double value, const Quantity& quantity) {
    return edit_optional(id, value, quantity, "").value_or(std::nullopt);
}

std::optional<Double3> edit_vector(const char* id, Double3 value, const Quantity& quantity) {
    // The value follows a little later, and meanwhile another of the fields may be left.
    static std::map<ImGuiID, std::array<std::optional<double>, 3>> waiting;
    if (field_memory().left.empty()) {
        waiting.clear();
    }
    std::array<std::optional<double>, 3> typed;
    edit_fields(id, typed, value, quantity);
    if (typed == decltype(typed){}) {
        return std::nullopt;
    }
    std::array<std::optional<double>, 3>& earlier = waiting[ImGui::GetID(id)];
    for (int axis = 0; axis < 3; ++axis) {
        const ImGuiID key = ImGui::GetID(fmt::format("{}{}", id, axis).c_str());
        const bool is_waiting = field_memory().left.contains(key) && field_memory().left[key].error.empty();
        earlier[axis] = typed[axis] || !is_waiting ? typed[axis] : earlier[axis];
        value.at(axis) = earlier[axis].value_or(value[axis]);
    }
    return value;
}

bool edit_fields(const char* id, std::array<std::optional<double>, 3>& typed, Double3 present,
                 const Quantity& quantity) {
    const float gap = em(0.15F);
    const float width = share_of_row(3, gap, width_before_suffix(quantity));
    bool entered = false;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.28F), ImGui::GetStyle().FramePadding.y});
    ImGui::BeginGroup();
    for (int axis = 0; axis < 3; ++axis) {
        if (axis > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::SetNextItemWidth(width);
        ImGui::PushStyleColor(ImGuiCol_Text, typed[axis] ? colour::accent : ImGui::GetColorU32(ImGuiCol_Text));
        const Typed<std::optional<double>> field =
            number_field(fmt::format("{}{}", id, axis).c_str(), typed[axis].value_or(present[axis]), quantity, "",
                         fmt::format("{} {}", row_name(), "XYZ"[axis]));
        ImGui::PopStyleColor();
        typed[axis] = field.value.value_or(typed[axis]);
        entered = entered || field.entered;
        const ImVec2 corner = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + em(0.25F)},
                                                  {corner.x + em(0.13F), ImGui::GetItemRectMax().y - em(0.25F)},
                                                  colour::axes[axis]);
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
    draw_suffix(quantity);
    return entered;
}

bool input_line(const char* id, std::string& value, const char* hint) {
    const bool entered = input_string(id, value, hint);
    log_control(hint);
    return entered;
}

} // namespace dexcut::app
