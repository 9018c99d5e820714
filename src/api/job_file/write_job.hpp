// Turns a Setup into the text of a job file.
#pragma once

#include "dexcut/job_file.hpp"

namespace dexcut {

/// The paths are made relative to `folder`, or absolute if that is empty. Throws InputError for moves, or for a mesh
/// that is named by no file.
std::string format_job(const JobFile& job, const std::string& folder);

} // namespace dexcut
