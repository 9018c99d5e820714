// The part of the HTML report that a machinist takes to the machine: how one operation is set up, and its tools.
#pragma once

#include "report/html_report.hpp"

#include <string>

namespace dexcut {

/// Returns the tables and the plot of one operation, without a heading.
std::string setup_sheet(const ReportSource& report, std::size_t operation);

} // namespace dexcut
