// The fonts of the panels. Latin, Greek and Cyrillic letters are built in. Any other character is taken from the
// system's fonts once a text has it.
#pragma once

#include <imgui.h>

#include <string_view>

namespace dexcut::app {

/// Notes the characters of a text that is being shown. Those that the fonts lack are there from the next frame on.
void want_glyphs(std::string_view text);
/// Returns true if `build_fonts` would add characters.
bool lacks_glyphs();
/// Builds ImGui's font atlas anew. `size` is in pixels.
void build_fonts(float size);
/// Returns the font of programs, whose characters are all as wide.
ImFont* code_font();

} // namespace dexcut::app
