// The interface through which the command line opens the viewer. This header needs only the public API.
#pragma once

#include "dexcut/job.hpp"
#include "dexcut/job_file.hpp"

#include <functional>
#include <optional>
#include <string>

namespace dexcut::app {

struct ViewSettings {
    std::optional<int> frames{};         ///< The number of frames after which the window closes.
    std::optional<std::string> record{}; ///< The file that the recording is written to on closing.
    std::optional<double> ui_scale{};
    int width = 0; ///< The window's width, or 0 for a size that suits the screen.
    int height = 0;
    bool interop = true;
    /// True to show the part turning on rotary axes or a lathe, false to show the tool moving around it.
    bool part_moves = true;
    /// True if a script waits for the results. A missing tool is then an error, since a script cannot type one into the
    /// window.
    bool wants_results = false;
};

/// What the viewer needs of the terminal that started it.
struct Terminal {
    FixWording wording;        ///< The wording of fixes in the warnings and errors that the viewer prints.
    ProgressCallback progress; ///< Receives the progress of reading the inputs, before the window opens.
    /// Called once the window is open. From then on, the first signal must only be recorded, and not end the process.
    std::function<void()> defer_interrupt;
    /// Returns the signal that was recorded and clears it, or returns 0 if there is none.
    std::function<int()> take_interrupt;
    /// Called when the user has chosen to go on, so that the next signal counts as a first one again.
    std::function<void()> rearm_interrupt;
};

/// What the command line has named.
struct ViewedJob {
    JobFile options;                 ///< The set-up that the options give by themselves, which has one operation.
    std::optional<std::string> file; ///< The job file.
    JobOverrides overrides;          ///< The same options, to be applied to that file.
};

/// Shows the job in a window, and returns when the window has closed. Samples stand in for what it leaves out. A file
/// that is refused is shown in the window, unless a script waits for the viewer or there is no display. Returns results
/// if `view.wants_results` is set or there are probes. Throws Error.
std::optional<Results> open_viewer(const ViewedJob& job, const ViewSettings& view, const Terminal& terminal);

struct GraphicsInfo {
    std::optional<std::string> problem{}; ///< Why OpenGL cannot be used.
    std::string name{};
    std::optional<std::string> interop_problem{};
};

/// Returns which OpenGL renderer is available and whether interop works. It opens a hidden window to find out.
GraphicsInfo describe_graphics();

/// Returns the folder of the samples, for an installed program or one built in the checkout, or nothing if it is
/// missing.
std::optional<std::string> samples_folder();
/// Without that folder, a job names the built-in samples as files in the current folder. This writes those that it
/// lacks.
void supply_samples_for(const std::string& job_file);

} // namespace dexcut::app
