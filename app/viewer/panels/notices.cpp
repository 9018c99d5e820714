#include "app/viewer/panels/panels.hpp"

#include "app/viewer/fixes.hpp"

#include <algorithm>

namespace dexcut::app {
namespace {

/// A notice disappears after this long, except that an error stays until it is dismissed.
constexpr double lifetime_ms = 10'000;

/// A progress bar appears only after the work has taken this long.
constexpr double progress_delay_ms = 150;

void playback_row(Workspace& workspace, double progress) {
    Timeline& timeline = workspace.session.timeline();
    ImGui::ProgressBar(static_cast<float>(progress), {timeline.paced() ? -em(9.5F) : -em(5), 0});
    ImGui::SameLine();
    if (timeline.paced() && button("Hurry", em(4))) {
        timeline.hurry();
    }
    ImGui::SameLine();
    if (button("Stop")) {
        workspace.stop();
    }
}

/// Draws a progress bar with a Cancel button. Returns false if the user pressed that button.
bool working_row(const std::string& doing, double done) {
    ImGui::ProgressBar(static_cast<float>(done), {-em(5), 0}, (doing + "…").c_str());
    ImGui::SameLine();
    return !button(("Cancel##" + doing).c_str());
}

/// Draws the notices. Applying a fix dismisses its notice.
void notice_rows(Workspace& workspace) {
    const std::array tints{colour::good, colour::accent, colour::bad};
    for (const Notice& notice : std::vector(workspace.notices.shown)) {
        if (notice.is_in_pane) {
            continue;
        }
        ImGui::PushID(notice.text.c_str());
        wrapped_text(notice.text, tints.at(static_cast<std::size_t>(notice.kind)));
        for (const Fix& fix : notice.fixes) {
            workspace.notices.attempt([&] {
                if (const std::optional<Fix> chosen = fix_row(fix, workspace.view.display.units)) {
                    std::erase_if(workspace.notices.shown,
                                  [&](const Notice& each) { return each.text == notice.text; });
                    workspace.edit(edits::with_fix(*chosen, notice.failed_edit, notice.file));
                }
            });
        }
        ImGui::PopID();
    }
}

} // namespace

Rect notice_board(Workspace& workspace, const Rect& viewport) {
    std::vector<Notice>& shown = workspace.notices.shown;
    const bool has_notices = std::ranges::count(shown, false, &Notice::is_in_pane) > 0;
    Timeline& timeline = workspace.session.timeline();
    const std::optional<double> progress =
        timeline.catching_up_ms() > progress_delay_ms ? timeline.progress() : std::nullopt;
    const std::optional<EditQueue::Status> edit = workspace.edit_queue.status();
    const bool editing = edit && edit->ms > progress_delay_ms;
    const std::optional<double> tuning = workspace.tuner.progress();
    if (!has_notices && !progress && !editing && !workspace.saver.exporter && !tuning) {
        return {};
    }
    ImGui::SetNextWindowPos(
        {viewport.low.x + em(0.8F), viewport.high.y - em(workspace.view.display.style.target ? 5.0F : 0.8F)},
        ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({std::clamp(viewport.size().x - em(1.6F), em(12), em(36)), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.35F));
    ImGui::Begin("notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    notice_rows(workspace);
    // No notice goes by itself while the pointer is on them, since the others would move.
    const bool is_dismissed = has_notices && button("Dismiss (Esc)", 0);
    const bool is_pointed_at = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    std::erase_if(shown, [&](const Notice& notice) {
        const bool has_expired = notice.kind != Notice::Kind::error && notice.age.elapsed() > lifetime_ms;
        return !notice.is_in_pane && (is_dismissed || (has_expired && !is_pointed_at));
    });
    if (progress) {
        playback_row(workspace, *progress);
    }
    if (editing && !working_row(edit->doing, edit->done)) {
        workspace.edit_queue.cancel();
    }
    if (workspace.saver.exporter && !working_row("Exporting", workspace.saver.exporter->progress())) {
        workspace.saver.exporter.reset();
    }
    if (tuning && !working_row("Tuning", *tuning)) {
        workspace.tuner.cancel();
    }
    const ImVec2 low = ImGui::GetWindowPos();
    const Rect covered{low, {low.x + ImGui::GetWindowWidth(), low.y + ImGui::GetWindowHeight()}};
    ImGui::End();
    return covered;
}

} // namespace dexcut::app
