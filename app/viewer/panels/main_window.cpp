#include "app/viewer/panels/main_window.hpp"

#include "app/viewer/keys.hpp"
#include "app/viewer/panels/panels.hpp"
#include "app/viewer/panels/transport_bar.hpp"
#include "app/viewer/properties/properties.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <imgui_internal.h>

namespace dexcut::app {
namespace {

template <class Draw> void draw_bar(const char* name, const Rect& place, float content_height, Draw draw) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        {ImGui::GetStyle().WindowPadding.x, (place.size().y - content_height) / 2});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour::bar);
    begin_fixed(name, place, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    draw();
    ImGui::End();
}

bool is_any_popup_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

} // namespace

void MainWindow::draw(bool escape) {
    const Scene& scene = workspace_.session.scene();
    const bool had_popup = is_any_popup_open() && !has_question_;
    const bool had_field = ImGui::GetIO().WantTextInput;
    const bool has_transport = scene.has_moves();
    follow_edits(workspace_.edit_queue.busy() || workspace_.unsaved.question(), workspace_.notices.error_count,
                 workspace_.notices.last_error);
    layout_ = PaneLayout(workspace_.preferences, workspace_.view.display.panels, has_transport);
    workspace_.view.camera.size = {viewport().size().x, viewport().size().y};

    if (saves_next_) {
        ImGui::ClearActiveID(); // The field then gives its value, which is saved too.
    }
    if (ImGui::BeginMainMenuBar()) {
        menu_bar(workspace_);
        ImGui::EndMainMenuBar();
    }
    draw_bar("toolbar", layout_.toolbar, ImGui::GetFrameHeight(), [&] { toolbar(workspace_); });
    if (layout_.tree.size().x > 0) {
        draw_panes();
    }
    if (has_transport && scene.has_moves()) {
        clock_.follow(scene.job);
        draw_bar("transport", layout_.transport, ImGui::GetFrameHeight(), [&] { transport_bar(workspace_, clock_); });
    }
    draw_bar("status", layout_.status, em(1), [&] { status_bar(workspace_); });
    cube_ = view_cube(workspace_, viewport());
    notices_ = notice_board(workspace_, viewport());

    if (std::exchange(saves_next_, false)) {
        workspace_.save();
    }
    // ImGui closes menus and lists with this key only if its own keyboard navigation is on.
    if (escape && had_popup && ImGui::GetTopMostPopupModal() == nullptr) {
        ImGui::ClosePopupsOverWindow(nullptr, false);
    }
    has_question_ = discard_dialog(workspace_);
    dialog_.draw(workspace_, escape);
    purpose_.draw(workspace_, escape);
    recovery_dialog(workspace_, escape);
    has_popup_ = had_popup || (!has_question_ && is_any_popup_open());
    has_field_ = had_field || ImGui::GetIO().WantTextInput;
}

void MainWindow::draw_panes() {
    begin_fixed("tree", layout_.tree);
    job_tree(workspace_);
    ImGui::End();
    begin_fixed("properties", layout_.properties);
    properties_panel(workspace_);
    ImGui::End();
    begin_fixed("tabs", layout_.tabs, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    draw_tabs();
    ImGui::End();
    layout_.drag_borders(workspace_.preferences);
}

void MainWindow::draw_tabs() {
    const Checked* checked = workspace_.checker.result();
    const auto counted = [](const char* name, std::size_t count) {
        return count > 0 ? fmt::format("{0} {1}###{0}", name, count < 100 ? std::to_string(count) : "99+")
                         : fmt::format("{0}###{0}", name);
    };
    const std::string notes = counted("Notes", workspace_.notes().size());
    const std::string checks = counted(
        "Checks",
        workspace_.hand_checks.findings().size() +
            (checked != nullptr ? checked->inspection.findings.size() + checked->inspection.dangers.size() : 0));
    Tab& tab = workspace_.panes.tab;
    tab = icon_button(icon::home, "Welcome", tab == Tab::welcome) ? Tab::welcome : tab;
    ImGui::SameLine(0, em(0.15F));
    if (const auto chosen =
            choose("tabs", {"Program", notes.c_str(), checks.c_str(), "Tools", "Tuning"}, static_cast<int>(tab) - 1)) {
        tab = static_cast<Tab>(*chosen + 1);
    }
    workspace_.checker.wants_rates = tab == Tab::tools;
    ImGui::BeginChild(static_cast<ImGuiID>(tab) + 1);
    switch (tab) {
    case Tab::welcome:
        welcome_tab(workspace_);
        break;
    case Tab::program:
        editor_.draw(workspace_);
        break;
    case Tab::notes:
        notes_tab(workspace_);
        break;
    case Tab::checks:
        checks_tab(workspace_);
        break;
    case Tab::tools:
        tools_tab(workspace_);
        break;
    case Tab::tuning:
        tuning_panel(workspace_);
        timings_panel(workspace_);
        break;
    }
    ImGui::EndChild();
}

bool MainWindow::is_over_scene(Pixel cursor) const {
    return !has_popup_ && !workspace_.is_asking() && viewport().contains(cursor.x, cursor.y) &&
           !notices_.contains(cursor.x, cursor.y) && !cube_.contains(cursor.x, cursor.y);
}

void MainWindow::take_key(const Event& event) {
    if (!takes_keys()) {
        return;
    }
    // The key that ends a field may have raised a question, and must not answer it.
    if (workspace_.is_asking() && !has_field_) {
        answer_by_key(workspace_, event);
    } else if (has_field_) {
        saves_next_ = saves_next_ || (shortcut_of(event) == command("Save").shortcut && event.action == GLFW_PRESS);
    } else if (!editor_.handle(workspace_, event)) {
        handle_key(workspace_, event);
    }
}

std::string MainWindow::title() const {
    const Scene& scene = workspace_.session.scene();
    const std::string own = scene.machining() ? scene.operation().programs.front() : scene.stock().solid->name();
    const bool has_changes = workspace_.jobs.has_changes() || workspace_.documents.has_changes() ||
                             (!scene.job_file.empty() && workspace_.jobs.has_other_carving(workspace_.session));
    return "dexcut - " + short_source(scene.job_file.empty() ? own : scene.job_file) + (has_changes ? " *" : "");
}

} // namespace dexcut::app
