// Remembers the set-up that each program last had, as job files in a folder of the user's.
#pragma once

#include "dexcut/job_file.hpp"

#include <optional>
#include <string>

namespace dexcut::app {

/// Returns true if the set-up has nothing but one operation's programs, and how to compute.
bool has_only_programs(const Setup& setup);

/// Stores the set-up for each of its programs. If it has only programs, they are forgotten instead. Throws Error.
void remember_setup(const std::string& folder, const Setup& setup);

/// Returns the set-up that was stored for the program, which names it as it is given here. Returns nothing if there is
/// none, or if one of its files is missing.
std::optional<JobFile> recall_setup(const std::string& folder, const std::string& program);

} // namespace dexcut::app
