// Turns the keyboard's events into commands and jogs.
#pragma once

#include "app/viewer/commands.hpp"
#include "app/viewer/window.hpp"

namespace dexcut::app {

/// Returns the shortcut that a key or a character event stands for, which has no key if there is none.
Shortcut shortcut_of(const Event& event);

void handle_key(Workspace& workspace, const Event& event);
/// Takes the place of `handle_key` while the workspace asks whether to discard unsaved work.
void answer_by_key(Workspace& workspace, const Event& event);

} // namespace dexcut::app
