// Runs the desktop's own file dialog, which is kdialog under KDE and zenity elsewhere, without stopping the window.
#pragma once

#include "app/viewer/panels/file_kinds.hpp"

#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace dexcut::app {

class DesktopDialog {
  public:
    struct Answer {
        bool has_failed = false;
        std::string file; ///< It is empty if the user cancelled.
    };

    /// Returns null if there is no desktop, or if it has no such program.
    static std::unique_ptr<DesktopDialog> open(const FileKind& kind, const std::filesystem::path& folder);

    DesktopDialog(pid_t process, int output) : process_(process), output_(output) {}
    DesktopDialog(const DesktopDialog&) = delete;
    DesktopDialog& operator=(const DesktopDialog&) = delete;
    /// Closes the dialog if it is still open.
    ~DesktopDialog();

    /// Returns nothing while the dialog is open.
    std::optional<Answer> poll();

  private:
    pid_t process_;
    int output_;
};

} // namespace dexcut::app
