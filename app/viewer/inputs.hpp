// Reads what the command line has named, before the window opens.
#pragma once

#include "app/viewer/edits.hpp"
#include "app/viewer/open.hpp"

namespace dexcut::app {

struct Inputs {
    Scene scene;
    LoadedPath path; ///< It is played as hand moves.
    Warnings warnings;
    bool is_recalled = false; ///< The program has the set-up that it last had.
};

/// The samples stand in for what the job leaves out. A program that is named alone gets the set-up that `setups` has
/// for it. If a script waits for the viewer, a program with errors is refused. Throws Error.
Inputs read_inputs(const ViewedJob& job, const std::string& setups, bool is_scripted, const Progress& progress);

/// Returns an edit that opens the same job in a viewer that shows something else.
Edit edit_that_opens(const ViewedJob& job);

} // namespace dexcut::app
