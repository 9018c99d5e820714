#include "app/viewer/panels/panels.hpp"
#include "formats/mesh/mesh_file.hpp"

namespace dexcut::app {

void purpose_dialog(Workspace& workspace, bool escape) {
    constexpr const char* title = "What is this file for?";
    if (!workspace.undecided.empty() && !workspace.unsaved.question() &&
        !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::OpenPopup(title);
    }
    if (!begin_modal(title, {em(32), 0})) {
        return;
    }
    const std::string file = workspace.undecided.front();
    const bool is_mesh = is_model_file(parse_shape_spec(file).source);
    wrapped_text(short_source(file));
    const bool has_program = workspace.session.scene().machining() != nullptr;
    const std::optional<int> pressed =
        is_mesh
            ? choose("use",
                     {"The stock", "The design", "A fixture", has_program ? "The tool chosen" : "The tool", "Cancel"},
                     -1)
            : choose("use", {"A new job", "The next operation", "This operation", "Cancel"}, -1);
    const bool is_chosen = workspace.panes.selection.kind == Selection::Kind::tool;
    if (is_mesh && pressed == 3 && has_program && !is_chosen) {
        workspace.notices.notify(Notice::Kind::error, "Choose one of the program's tools in the job tree first.");
    } else if (is_mesh && pressed && *pressed < 4) {
        workspace.use_file(std::array{FileUse::stock, FileUse::design, FileUse::fixture,
                                      has_program ? FileUse::program_tool : FileUse::tool}
                               .at(*pressed),
                           file);
    } else if (!is_mesh && pressed && *pressed < 3) {
        workspace.use_file(std::array{FileUse::new_job, FileUse::next_operation, FileUse::added_program}.at(*pressed),
                           file);
    }
    if (pressed || escape) {
        workspace.undecided.pop_front();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace dexcut::app
