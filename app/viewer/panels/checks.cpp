#include "app/viewer/panels/panels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace dexcut::app {
namespace {

/// Draws a row of three lines, the last two of which are for `words`. Returns true if it is clicked.
bool check_row(bool is_chosen, const std::string& title, const std::string& size, ImU32 tint,
               const std::string& words) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const bool is_clicked = ImGui::Selectable("##finding", is_chosen, 0, {0, em(3.2F)});
    log_control(title + ": " + words);
    tip(ImGui::CalcTextSize(words.c_str(), nullptr, false, width).y > em(2.5F) ? words : "");
    draw_text(corner, title, tint);
    draw_text({corner.x + width, corner.y}, size, colour::faint, {1, 0});
    const ImVec4 clip{corner.x, corner.y, corner.x + width, corner.y + em(3.2F)};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {corner.x, corner.y + em(1.1F)}, ImGui::GetColorU32(ImGuiCol_Text),
                                        words.c_str(), nullptr, width, &clip);
    return is_clicked;
}

std::string place_title(const Checked& checked, std::size_t move, std::size_t line) {
    return checked.moves.operations().size() > 1 && move != no_move
               ? fmt::format("Op {}, line {}", checked.moves.operation_of(move) + 1, line)
               : fmt::format("Line {}", line);
}

void finding_row(Workspace& workspace, const Checked& checked, const MoveFinding& finding) {
    const std::size_t line = checked.moves.origin(finding.first_move).line;
    const char* lineless = finding.first_move == no_move ? "Uncut" : "By hand";
    const std::string words = capitalised(finding_words(finding, checked.moves, checked.references)) +
                              (finding.doubt != nullptr ? fmt::format(". This is unverified: {}", finding.doubt) : "");
    const ImU32 tint = finding.kind == FindingKind::excess ? colour::axes[2] : colour::bad;
    if (check_row(workspace.view.marked == finding.at,
                  line == 0 ? lineless : place_title(checked, finding.first_move, line),
                  finding_size(finding.depth, finding.volume, workspace.view.display.units.inches),
                  finding.doubt != nullptr ? colour::accent : tint, words)) {
        workspace.go_to(finding);
    }
}

void hand_finding_rows(Workspace& workspace) {
    const std::vector<MoveFinding>& findings = workspace.hand_checks.findings();
    const bool is_alone = !workspace.session.scene().has_moves();
    ImGui::BeginChild("by hand", {0, is_alone ? 0 : em(3.5F) * std::min(static_cast<float>(findings.size()), 2.5F)});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(findings.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const MoveFinding& finding = findings[i];
            ImGui::PushID(i);
            if (check_row(workspace.view.marked == finding.at, "By hand",
                          finding_size(finding.depth, 0, workspace.view.display.units.inches), colour::bad,
                          capitalised(finding_words(finding, JobMoves({}), workspace.session.scene().references())))) {
                workspace.aim_at(finding.at);
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

void danger_row(Workspace& workspace, const Checked& checked, const Danger& danger) {
    const std::string where =
        danger.origin.line != 0 ? place_title(checked, danger.move, danger.origin.line) : "The set-up";
    if (check_row(false, where, "unverified", colour::accent, capitalised(danger.why)) && danger.move != no_move) {
        const std::size_t operation = checked.moves.operation_of(danger.move);
        workspace.seek(operation, Place{danger.move - checked.moves.first_move_of(operation) + 1, 0});
    }
}

void verdict_rows(const Inspection& inspection, const RunSettings& run) {
    const auto counts = [&](const MoveFinding& finding) { return std::ranges::count(run.fail_on, finding.kind) > 0; };
    const bool fails = std::ranges::any_of(
        inspection.findings, [&](const MoveFinding& finding) { return counts(finding) && finding.doubt == nullptr; });
    const bool passes = !run.minds_unverified ||
                        (std::ranges::none_of(inspection.findings, &MoveFinding::doubt) && inspection.dangers.empty());
    const char* pass = inspection.findings.empty() && inspection.dangers.empty() ? "Verdict: pass. Nothing was found."
                                                                                 : "Verdict: pass";
    text(fails ? "Verdict: fail" : (passes ? pass : "Verdict: unverified"),
         fails ? colour::bad : (passes ? colour::good : colour::accent));
    if (ImGui::TreeNodeEx("What was checked", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
        wrapped_text(fmt::format("Checked: {}.", checked_words(inspection.checked, inspection.resolution)),
                     colour::faint);
        for (const std::string& phrase : inspection.not_checked) {
            wrapped_text(fmt::format("Not checked: {}.", phrase), colour::faint);
        }
    }
}

void finding_list(Workspace& workspace, const Checked& checked) {
    const Inspection& inspection = checked.inspection;
    ImGui::BeginChild("findings", {0, std::max(ImGui::GetContentRegionAvail().y, em(8))});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(inspection.findings.size() + inspection.dangers.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            if (const auto row = static_cast<std::size_t>(i); row < inspection.findings.size()) {
                finding_row(workspace, checked, inspection.findings[row]);
            } else {
                danger_row(workspace, checked, inspection.dangers[row - inspection.findings.size()]);
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

} // namespace

void checks_tab(Workspace& workspace) {
    const Scene& scene = workspace.session.scene();
    const bool has_hand_findings = !workspace.hand_checks.findings().empty();
    if (const Checked* checked = workspace.checker.result()) {
        verdict_rows(checked->inspection, scene.run);
        ImGui::Separator();
        if (has_hand_findings) {
            hand_finding_rows(workspace);
        }
        finding_list(workspace, *checked);
    } else if (has_hand_findings) {
        hand_finding_rows(workspace);
    } else if (workspace.checker.busy()) {
        ImGui::ProgressBar(static_cast<float>(workspace.checker.progress()), {-FLT_MIN, 0}, "Checking…");
    } else {
        wrapped_text(scene.has_moves()
                         ? "The moves are checked once they have no errors and are cut to their end."
                         : "No move by hand has hit a fixture, or hit the stock with the shank or the holder.",
                     colour::faint);
    }
}

} // namespace dexcut::app
