// Turns the text of a job file into a Setup.
#pragma once

#include "dexcut/job_file.hpp"

namespace dexcut {

/// Works like `read_job` on a text that has been decoded. The paths are relative to the folder of `file`.
JobFile parse_job(std::string_view text, const std::string& file, const JobOverrides& overrides = {});

} // namespace dexcut
