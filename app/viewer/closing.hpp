// What the viewer writes as it ends: the files that the user has named, and any carving that would otherwise be lost.
#pragma once

#include "app/viewer/workspace.hpp"

#include <vector>

namespace dexcut::app {

/// Writes the recording, if one is named, and the outputs of the saver's settings. It first cuts the moves that still
/// wait, if there are outputs or the caller `wants_results`. If the recording fails, the outputs are still written
/// before its error is thrown.
std::vector<WrittenFile> write_closing_files(Workspace& workspace, const std::optional<std::string>& recording,
                                             bool wants_results);

/// Saves the user's work when the viewer ends without a chance to ask: on a signal, on an error, or because the display
/// has gone, which makes Xlib call `exit`. It writes the recording if that has not been done. If any carving is still
/// unsaved, and the user has not chosen to discard it, it writes all hand moves as a path file in the user's state
/// folder and prints the file's name. It keeps edited programs and a changed job there in the same way.
class CarvingRescue {
  public:
    /// Only one instance may exist at a time.
    explicit CarvingRescue(Workspace& workspace);
    CarvingRescue(const CarvingRescue&) = delete;
    CarvingRescue& operator=(const CarvingRescue&) = delete;
    ~CarvingRescue();

    /// Notes that `write_closing_files` has written the recording, or has reported why it could not.
    void note_recording_done() { recording_.reset(); }

  private:
    void run() noexcept;

    Workspace& workspace_;
    std::optional<std::string> recording_; ///< The recording's file name, for as long as it is still to be written.
};

} // namespace dexcut::app
