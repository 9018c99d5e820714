// Turns settings back into the texts that `set_option` reads.
#pragma once

#include "dexcut/job_file.hpp"

#include <string>
#include <vector>

namespace dexcut {

/// Returns true for a setting that each operation has of its own.
bool is_operation_setting(Setting setting);

/// Returns one text for each use of the option that it takes to give the setting its value, which is none for the
/// default. A flag that is on has one empty text.
std::vector<std::string> option_texts(Setting setting, const Operation& operation);
/// For the settings of operations, this returns the job's own tools and fixtures, and nothing else.
std::vector<std::string> option_texts(Setting setting, const JobFile& job);

} // namespace dexcut
