// Fields for texts and numbers. Each returns its new value once the user has typed one and left the field. What was
// typed stays in the field, marked as wrong, if it cannot be read or if the edit that it starts fails.
#pragma once

#include "app/viewer/ui/widgets.hpp"
#include "base/vec.hpp"

#include <array>
#include <optional>
#include <string>

namespace dexcut::app {

/// What a number stands for.
struct Quantity {
    Units units{};        ///< Anything but a length has millimetres here.
    std::string suffix{}; ///< The unit that is shown after the field.
    int digits = 3;       ///< There is one more in inches.
    double least = -max_typed;
    double most = max_typed;

    static constexpr double max_typed = 1e9;
    static Quantity length(Units units, int digits = 3) { return {units, units.name(), digits}; }
    /// A size must be more than 0.
    static Quantity size(Units units, int digits = 3) { return {units, units.name(), digits, 1e-6}; }
    static Quantity degrees() { return {{}, "°"}; }
    static Quantity count(double least, double most) { return {{}, "", 0, least, most}; }
};

/// Call this in each frame before any field is drawn. A new error is taken to be that of the field that was last left.
void follow_edits(bool is_busy, std::size_t error_count, const std::string& last_error);

/// An `id` that starts with "##" leaves the field's name to its row.
std::optional<std::string> edit_text(const char* id, const std::string& value, const char* hint = "");
std::optional<double> edit_number(const char* id, double value, const Quantity& quantity);
/// The field may be left empty, and then shows `hint`.
std::optional<std::optional<double>> edit_optional(const char* id, std::optional<double> value,
                                                   const Quantity& quantity, const char* hint);
std::optional<Double3> edit_vector(const char* id, Double3 value, const Quantity& quantity);
/// Draws three number fields that store what is typed in `typed`, and show `present` where nothing is typed. Returns
/// true when Enter is pressed.
bool edit_fields(const char* id, std::array<std::optional<double>, 3>& typed, Double3 present,
                 const Quantity& quantity);
/// Draws a text field that changes `value` as the user types. Returns true when Enter is pressed.
bool input_line(const char* id, std::string& value, const char* hint);

} // namespace dexcut::app
