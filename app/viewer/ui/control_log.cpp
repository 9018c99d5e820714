#include "app/viewer/ui/control_log.hpp"

#include "base/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

namespace dexcut::app {
namespace {

struct ControlLog {
    const char* file = std::getenv("DEXCUT_CONTROLS"); // NOLINT(concurrency-mt-unsafe): nothing changes it.
    std::string lines;
    std::string written;
};

ControlLog& control_log() {
    static ControlLog log;
    return log;
}

} // namespace

void log_control(std::string_view name) {
    if (control_log().file == nullptr || !ImGui::IsItemVisible()) {
        return;
    }
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    log_control(name.substr(0, name.find("##")), {(low.x + high.x) / 2, (low.y + high.y) / 2});
}

void log_control(std::string_view name, ImVec2 centre) {
    if (control_log().file != nullptr && !name.empty()) {
        std::string line(name);
        std::ranges::replace(line, '\n', ' ');
        control_log().lines += fmt::format("{:.0f} {:.0f} {}\n", centre.x, centre.y, line);
    }
}

void write_control_log(std::size_t pauses, bool is_busy) {
    ControlLog& log = control_log();
    const std::string text = fmt::format("{} {}\n", pauses, is_busy ? "busy" : "idle") + std::exchange(log.lines, {});
    if (log.file != nullptr && std::exchange(log.written, text) != text) {
        write_file(log.file, text);
    }
}

} // namespace dexcut::app
