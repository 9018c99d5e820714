#include "app/viewer/panels/panels.hpp"

namespace dexcut::app {
namespace {

std::string discard_question(const Workspace& workspace) {
    const Discard& asked = *workspace.unsaved.question();
    if (asked.loss == Loss::recording) {
        return "The recording is not saved. Clearing it leaves the stock as it is.";
    }
    if (asked.loss == Loss::program_edits || asked.loss == Loss::job_changes) {
        return asked.doing + (asked.loss == Loss::job_changes ? " discards your changes to the job."
                                                              : " discards your changes to the text.");
    }
    if (workspace.unsaved.would_lose(Loss::shelved_carving)) {
        return asked.doing + " discards carving that is not in the stock at the moment. To keep it, cancel and "
                             "choose Redo.";
    }
    return asked.doing + " discards what you carved by hand.";
}

} // namespace

bool discard_dialog(Workspace& workspace) {
    constexpr const char* title = "Your work is not saved";
    // The question is hidden while another dialog, such as the one for saving, is open. It is shown again if the save
    // was cancelled or failed.
    if (workspace.is_asking() && (ImGui::IsPopupOpen(title) || !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))) {
        if (!workspace.unsaved.would_lose(workspace.unsaved.question()->loss)) {
            workspace.answer(true);
        } else if (!ImGui::IsPopupOpen(title)) {
            ImGui::OpenPopup(title);
        }
    }
    if (!begin_modal(title, {em(31), 0})) {
        return false;
    }
    if (workspace.is_asking()) {
        wrapped_text(discard_question(workspace));
        ImGui::Spacing();
        const std::optional<int> pressed =
            choose("answer", {"Save first… (Enter)", "Discard (Ctrl+D)", "Cancel (Esc)"}, -1);
        if (pressed == 0) {
            workspace.save_first();
        } else if (pressed) {
            workspace.answer(pressed == 1);
        }
    }
    if (!workspace.is_asking()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return ImGui::IsPopupOpen(title);
}

} // namespace dexcut::app
