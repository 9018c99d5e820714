// Carries the comments of a job file over to the text that replaces it, since toml++ does not keep them.
#pragma once

#include <string>
#include <string_view>

namespace dexcut {

/// Returns `text` with each comment of `old_text` at the key that it stood above or beside. A comment whose key is gone
/// comes at the end.
std::string with_comments_of(std::string_view old_text, std::string_view text);

} // namespace dexcut
