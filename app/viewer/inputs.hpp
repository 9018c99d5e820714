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

struct InputUse {
    bool is_scripted = false; ///< A script waits for the viewer, so a program with errors is refused.
    bool is_recorded = false; ///< A path is then played as hand moves, so that the recording has it.
};

/// The samples stand in for what the job leaves out. A program that is named alone gets the set-up that `setups` has
/// for it. Throws Error.
Inputs read_inputs(const ViewedJob& job, const std::string& setups, InputUse use, const Progress& progress);

/// Returns an edit that opens the same job in a viewer that shows something else.
Edit edit_that_opens(const ViewedJob& job);

} // namespace dexcut::app
