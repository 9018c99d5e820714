// Encodes text and bytes so that they are safe to put in a web page.
#pragma once

#include <string>
#include <string_view>

namespace dexcut {

/// Escapes text for an element's content or for an attribute in double quotes. Control characters become spaces.
std::string html_text(std::string_view text);

std::string base64(std::string_view bytes);

/// Returns a row of a table, with each cell's text escaped.
std::string table_row(std::initializer_list<std::string> cells, const char* tag = "td");

} // namespace dexcut
