// Extracts the JSON file from a ZIP archive, such as Fusion's `.tools` file.
#pragma once

#include "formats/zip_archive.hpp"

#include <string>
#include <string_view>

namespace dexcut::tooling {

/// Returns the bytes of `tools.json`, or else of the first JSON file in the archive. Throws InputError, with a message
/// that starts with `path`, if the archive is damaged or has no JSON file, or if that file is larger than 128 MiB.
std::string unpack_json(std::string_view bytes, const std::string& path);

} // namespace dexcut::tooling
