// The messages that the viewer shows over the scene. Errors from the user's actions are caught and shown here.
#pragma once

#include "app/viewer/edits.hpp"
#include "base/stopwatch.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace dexcut::app {

struct Notice {
    enum class Kind : std::uint8_t { news, warning, error };

    Kind kind;
    std::string text;
    Stopwatch age{};
    std::vector<Fix> fixes{};
    Edit failed_edit{};      ///< The edit that this error stopped, which a fix tries again.
    std::string file{};      ///< The file that the fixes are for.
    bool is_in_pane = false; ///< The editor's pane shows it, so it is not shown over the scene too.
};

class Notices {
  public:
    std::vector<Notice> shown;
    Warnings warnings;           ///< All warnings so far, which are kept for the results.
    FixWording terminal_wording; ///< The wording of fixes in the warnings and errors that go to standard error.
    /// The messages of errors that reported a lost GPU. They stay here until the workspace has handled them.
    std::vector<std::string> device_errors;
    std::size_t error_count = 0;
    std::string last_error;

    void notify(Notice::Kind kind, const std::string& text);
    /// Prints the warnings and keeps them. Those about the scene need no more, since the Notes tab lists them.
    void log(const Warnings& more);
    /// Logs the warnings, and shows them.
    void warn(const Warnings& more);
    /// Shows an error with its fixes. `edit` is the one that it stopped, if any.
    void refuse(const Error& error, const Edit* edit = nullptr);

    /// Runs an action that the user asked for. If it throws, this shows the error and returns false. Pass `edit` if the
    /// action finishes an edit, so that a fix can try that again. `*edit` is read after the action has run.
    bool attempt(const std::function<void()>& action, const Edit* edit = nullptr);

  private:
    void add(Notice notice, const std::string& terminal_text);
};

} // namespace dexcut::app
