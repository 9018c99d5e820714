// Tells a program that works the window, such as a test, where the controls are. If DEXCUT_CONTROLS names a file, that
// file lists each control that is shown, as its centre's X and Y and its name.
#pragma once

#include <imgui.h>

#include <string_view>

namespace dexcut::app {

/// Notes ImGui's last item, if it can be seen. What follows "##" in the name is left out.
void log_control(std::string_view name);
void log_control(std::string_view name, ImVec2 centre);

/// Writes the file if the frame's controls differ from the last one's. Its first line counts the presses of the Pause
/// key, and says whether any work is under way. That key does nothing, so a program can send it to learn when its
/// earlier input has been handled.
void write_control_log(std::size_t pauses, bool is_busy);

} // namespace dexcut::app
