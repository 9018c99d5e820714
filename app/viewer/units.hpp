// The unit in which the panels show lengths.
#pragma once

#include "base/text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <string>

namespace dexcut::app {

struct Units {
    bool inches = false;

    double millimetres() const { return inches ? millimetres_per_inch : 1; }
    const char* name() const { return inches ? "in" : "mm"; }
    /// Formats a length to four significant figures, without the unit's name.
    std::string number(double length) const { return fmt::format("{:.4g}", length / millimetres()); }
    /// Formats a length to a micrometre or a ten-thousandth of an inch, without the unit's name.
    std::string fixed(double length) const { return fixed_length(length, inches); }
    std::string length(double length) const { return number(length) + " " + name(); }
};

} // namespace dexcut::app
