// Everything that a menu, a toolbar button or a key can do.
#pragma once

#include "app/viewer/workspace.hpp"

#include <span>
#include <string>
#include <string_view>

namespace dexcut::app {

/// A letter is the key that has it printed on it, or else the key at its place on a US keyboard. A digit or a sign is
/// whatever types it, with Shift or AltGr if need be. So every shortcut can be pressed on every layout.
struct Shortcut {
    int key = 0; ///< A character in upper case, or GLFW's code of a key that types none.
    bool control = false;
    bool shift = false;

    /// Returns a text such as "Ctrl+S", which is empty if there is no key.
    std::string name() const;

    friend bool operator==(const Shortcut&, const Shortcut&) = default;
};

struct Command {
    std::string_view menu; ///< A dash in front of it starts a new group in that menu.
    const char* name;
    Shortcut shortcut;
    void (*run)(Workspace&);
    bool (*is_enabled)(const Workspace&) = nullptr; ///< Null stands for always.
    bool (*is_on)(const Workspace&) = nullptr;      ///< This is set for a switch.
    bool repeats = false;                           ///< Holding its key does it again and again.

    bool can_run(const Workspace& workspace) const { return is_enabled == nullptr || is_enabled(workspace); }
};

std::span<const Command> all_commands();
/// There must be a command of this name.
const Command& command(std::string_view name);

} // namespace dexcut::app
