#include "app/viewer/panels/desktop_dialog.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>

namespace dexcut::app {
namespace {

std::vector<std::string> dialog_command(bool is_kde, const FileKind& kind, const std::string& start) {
    std::string patterns;
    for (std::string extension : kind.extensions) {
        patterns += " *" + extension;
        std::ranges::transform(extension, extension.begin(), capital);
        patterns += " *" + extension;
    }
    patterns = patterns.empty() ? "*" : patterns.substr(1);
    if (is_kde) {
        return {"kdialog", "--title", kind.title, kind.saves() ? "--getsavefilename" : "--getopenfilename",
                start,     patterns};
    }
    std::vector<std::string> words{"zenity", "--file-selection", std::string("--title=") + kind.title,
                                   "--filename=" + start, "--file-filter=" + patterns};
    if (kind.saves()) {
        words.insert(words.end(), {"--save", "--confirm-overwrite"});
    }
    return words;
}

} // namespace

std::unique_ptr<DesktopDialog> DesktopDialog::open(const FileKind& kind, const std::filesystem::path& folder) {
    const char* desktop = std::getenv("XDG_CURRENT_DESKTOP"); // NOLINT(concurrency-mt-unsafe): nothing changes it.
    std::array<int, 2> ends{};
    if (desktop == nullptr || *desktop == 0 || pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        return nullptr;
    }
    std::vector<std::string> words =
        dialog_command(std::string_view(desktop).find("KDE") != std::string_view::npos, kind, folder / kind.first_name);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t process = 0;
    const int error = posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    auto dialog = std::make_unique<DesktopDialog>(error == 0 ? process : 0, ends[0]);
    return error == 0 ? std::move(dialog) : nullptr;
}

DesktopDialog::~DesktopDialog() {
    if (process_ != 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    close(output_);
}

std::optional<DesktopDialog::Answer> DesktopDialog::poll() {
    int status = 0;
    if (waitpid(process_, &status, WNOHANG) == 0) {
        return std::nullopt;
    }
    process_ = 0;
    std::string file(PATH_MAX, 0);
    file.resize(static_cast<std::size_t>(std::max<ssize_t>(read(output_, file.data(), file.size()), 0)));
    file.resize(file.size() - (file.ends_with('\n') ? 1 : 0));
    // Both programs end with 1 if the user cancels.
    return Answer{!WIFEXITED(status) || WEXITSTATUS(status) > 1, status == 0 ? file : ""};
}

} // namespace dexcut::app
