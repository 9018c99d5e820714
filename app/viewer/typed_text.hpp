// Reads what the user types into the window's fields, in the unit that the window shows.
#pragma once

#include "app/viewer/units.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace dexcut::app {

/// Reads a number such as "0.25", "0,25", "1/32" or "1 1/2", which may end in "in", a quotation mark or "mm". Returns
/// millimetres.
std::optional<double> parse_typed_length(std::string_view text, Units units);

/// Returns a length as a spec writes it, which is with "in" if the units are inches.
std::string spec_length(double length, Units units);

/// Returns a spec in which every length that has no unit has been read in `units`, and every fraction is worked out.
/// Angles, scales and the names of files stay as they are.
std::string spec_in_units(const std::string& text, Units units);

/// Returns a spec as a field shows it, which `spec_in_units` reads as the same shape.
std::string spec_for_typing(const std::string& text, Units units);

} // namespace dexcut::app
