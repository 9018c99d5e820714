// The user's own tool library, which holds named specs (docs/jobs.md).
#pragma once

#include <map>
#include <optional>
#include <string>

namespace dexcut::app {

/// The specs by name.
using OwnTools = std::map<std::string, std::string>;

/// A missing file holds no tools. Throws InputError for a damaged one.
OwnTools read_own_tools(const std::string& file);

/// Stores a tool, or removes it if there is no spec, and returns all the tools. It reads the file first, since another
/// window may have changed it, and leaves a damaged file as it is. Throws Error.
OwnTools store_own_tool(const std::string& file, const std::string& name, const std::optional<std::string>& spec);

} // namespace dexcut::app
