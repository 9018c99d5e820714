#include "app/viewer/panels/panels.hpp"

namespace dexcut::app {

void discard_dialog(Workspace& workspace, bool escape) {
    constexpr const char* title = "The carving is not saved";
    // While the user saves, the question waits. It comes back if that was cancelled or failed.
    const bool saving = workspace.wanted_file || workspace.exporter;
    if (workspace.discarding && !saving && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        if (workspace.has_unsaved_carving()) {
            ImGui::OpenPopup(title);
            escape = false; // It may be the key that closed another dialog.
        } else {
            workspace.answer(true);
        }
    }
    if (!begin_modal(title, {em(26), 0})) {
        return;
    }
    wrapped_text(workspace.discarding->doing + " discards what you carved by hand.");
    ImGui::Spacing();
    const std::optional<int> pressed = choose("answer", {"Save first…", "Discard", "Cancel"}, -1);
    if (pressed == 0) {
        workspace.wanted_file = FileUse::part;
    } else if (pressed || escape) {
        workspace.answer(pressed == 1);
    }
    if (pressed || escape) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace dexcut::app
