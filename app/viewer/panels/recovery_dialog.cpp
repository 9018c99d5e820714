#include "app/viewer/panels/panels.hpp"

#include <fmt/chrono.h>

namespace dexcut::app {

std::pair<std::string, std::string> copy_words(const JobCopy& copy) {
    return {short_source(copy.title()), fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(copy.saved_at()))};
}

void recovery_dialog(Workspace& workspace, bool escape) {
    constexpr const char* title = "There is work that was not saved";
    std::vector<JobCopy>& copies = workspace.autosave.left_behind;
    if (workspace.offers_recovery && !copies.empty() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::OpenPopup(title);
    }
    if (!begin_modal(title, {em(32), 0})) {
        return;
    }
    const auto [name, time] = copy_words(copies.front());
    wrapped_text(fmt::format(
        "dexcut ended before your work on {} was saved. It kept a copy at {}, with the undo history.", name, time));
    wrapped_text("If you choose Later, the Welcome page lists it.", colour::faint);
    ImGui::Spacing();
    const std::optional<int> pressed = choose("recovery", {"Recover it", "Delete the copy", "Later (Esc)"}, -1);
    if (pressed == 0) {
        workspace.recover(copies.front());
    } else if (pressed == 1) {
        copies.front().remove();
        copies.erase(copies.begin());
    }
    if (pressed || escape) {
        workspace.offers_recovery = pressed == 1;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace dexcut::app
