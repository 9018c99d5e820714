// What the viewer remembers of its window from one run to the next.
#pragma once

#include <string>
#include <vector>

namespace dexcut::app {

struct Preferences {
    bool is_light = false;
    bool inches = false; ///< This holds until a program shows its own unit.
    // The sizes of the panes, in ems.
    float left_width = 19.5F;
    float right_width = 23;
    float tree_height = 0; ///< It is 0 for a height that suits the window.
    int window_width = 0;  ///< It is 0 for a size that suits the screen.
    int window_height = 0;
    std::vector<std::string> recent_files; ///< The latest comes first.

    void add_recent(const std::string& file);

    friend bool operator==(const Preferences&, const Preferences&) = default;
};

/// Returns the defaults for whatever the file lacks, also if it is missing or damaged.
Preferences read_preferences(const std::string& file);
/// Throws Error.
void write_preferences(const std::string& file, const Preferences& preferences);

} // namespace dexcut::app
