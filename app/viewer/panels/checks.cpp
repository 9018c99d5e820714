#include "app/viewer/panels/panels.hpp"

#include "app/viewer/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace dexcut::app {
namespace {

/// Returns the checks with what the user has changed in this frame. Throws InputError for a faulty text.
CheckSettings with_typed(CheckSettings checks, const std::optional<std::string>& target,
                         const std::optional<std::pair<std::size_t, std::string>>& fixture) {
    if (target) {
        checks.target = target->empty() ? std::nullopt : std::optional(parse_shape(*target));
    }
    if (fixture) {
        const auto& [index, text] = *fixture;
        checks.fixtures.resize(std::max(checks.fixtures.size(), index + 1));
        if (text.empty()) {
            checks.fixtures.erase(checks.fixtures.begin() + static_cast<std::ptrdiff_t>(index));
        } else {
            checks.fixtures[index] = parse_shape(text);
        }
    }
    return checks;
}

void reference_rows(Workspace& workspace) {
    CheckSettings checks = workspace.session.scene().setup.checks;
    label("Target");
    const std::optional<std::string> target =
        edit_text("##target", checks.target ? to_string(*checks.target) : "", "The designed part's file");
    tip("An OBJ, STL, PLY or STEP file, which may end in ,at=X/Y/Z and ,rotate=RX/RY/RZ. For one solid of a STEP file, "
        "add ,body=N.");
    std::optional<double> tolerance;
    if (checks.target) {
        label("Tolerance");
        ImGui::SetNextItemWidth(-em(7));
        tolerance = edit_number("##tolerance", checks.tolerance, 4, workspace.view.display.units);
        checks.tolerance = std::max(tolerance.value_or(checks.tolerance), 0.0);
        ImGui::SameLine();
        ImGui::Checkbox("Colour map", &workspace.view.display.colour_map);
    }
    std::optional<std::pair<std::size_t, std::string>> fixture;
    for (std::size_t i = 0; i <= checks.fixtures.size(); ++i) {
        label("Fixture");
        ImGui::PushID(static_cast<int>(i));
        if (const auto typed = edit_text("##fixture", i < checks.fixtures.size() ? to_string(checks.fixtures[i]) : "",
                                         "A file, or box:X0,Y0,Z0,X1,Y1,Z1")) {
            fixture = {i, *typed};
        }
        ImGui::PopID();
    }
    if (target || tolerance || fixture) {
        workspace.notices.attempt([&] { workspace.edit(edits::set_checks(with_typed(checks, target, fixture))); });
    }
}

void rate_plot(Workspace& workspace, const RemovalRates& rates) {
    Timeline& timeline = workspace.session.timeline();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(5)};
    ImGui::InvisibleButton("plot", size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const float floor = corner.y + size.y - em(0.35F);
    const auto count = static_cast<float>(rates.slices.size());
    for (std::size_t i = 0; i < rates.slices.size() && rates.seconds > 0; ++i) {
        const RemovalRates::Slice& slice = rates.slices[i];
        const float left = corner.x + size.x * static_cast<float>(i) / count;
        const float height = rates.peak > 0 ? (floor - corner.y) * static_cast<float>(slice.rate / rates.peak) : 0;
        list.AddRectFilled({left, floor - height}, {left + size.x / count, floor},
                           slice.overloaded ? colour::bad : colour::chosen);
        if (slice.air > 0.5) {
            list.AddRectFilled({left, floor + em(0.1F)}, {left + size.x / count, corner.y + size.y}, colour::accent);
        }
    }
    const double now = timeline.places()->seconds_at(timeline.goal());
    const float x = corner.x + (size.x - 1) * static_cast<float>(std::min(now / std::max(rates.seconds, 1e-9), 1.0));
    list.AddLine({x, corner.y}, {x, corner.y + size.y}, IM_COL32_WHITE);

    const float share = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.0F, 0.9999F);
    const double cube = std::pow(workspace.view.display.units.millimetres(), 3);
    const auto rate_text = [&](double rate) {
        return fmt::format("{} {}³/min", grouped(rate / cube, rates.peak / cube < 100 ? 3 : 0),
                           workspace.view.display.units.name());
    };
    if (ImGui::IsItemActive()) {
        timeline.seek(timeline.places()->at_seconds(share * rates.seconds));
    }
    tip(fmt::format("{}: {}\nRed is over {:g} times that tool's usual rate, and yellow marks feeds through air",
                    clock_text(share * rates.seconds),
                    rate_text(rates.slices[static_cast<std::size_t>(share * count)].rate),
                    RemovalRates::overload_factor)
            .c_str());
    fact("Peak removal", rate_text(rates.peak));
    fact("Feeds through air", clock_text(rates.air_seconds));
    if (ImGui::Button("Save as CSV…", {-FLT_MIN, 0})) {
        workspace.wanted_file = FileUse::removal;
    }
}

void rate_section(Workspace& workspace, const Checked& checked) {
    Checker& checker = workspace.checker;
    ImGui::Checkbox("Removal rate", &checker.wants_rates);
    tip("Measures what each move removes, and plots that over time. This takes longer than cutting the part");
    if (checker.wants_rates && checked.rates) {
        rate_plot(workspace, *checked.rates);
    } else if (checker.wants_rates && checker.busy()) {
        ImGui::ProgressBar(static_cast<float>(checker.progress()), {-FLT_MIN, 0}, "Measuring…");
    }
}

/// Draws a row of two lines, and returns true if it is clicked. `details` is its tooltip.
bool check_row(bool is_chosen, const std::string& title, ImU32 tint, const std::string& second,
               const std::string& details) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool is_clicked = ImGui::Selectable("##finding", is_chosen, 0, {0, em(2.2F)});
    tip(details.c_str());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(corner, tint, title.c_str());
    list.AddText({corner.x, corner.y + em(1.1F)}, colour::faint, second.c_str());
    return is_clicked;
}

void finding_row(Workspace& workspace, const Checked& checked, const MoveFinding& finding) {
    const std::size_t line = checked.line_of(finding.first_move);
    const char* lineless = finding.first_move == no_move ? "Uncut" : "By hand";
    const std::string words = finding_words(finding, checked.moves(), workspace.session.scene().references());
    const std::string title = fmt::format("{}: {}{}", line == 0 ? lineless : fmt::format("Line {}", line), words,
                                          finding.doubt != nullptr ? " (unverified)" : "");
    const ImU32 tint = finding.kind == FindingKind::excess ? colour::axes[2] : colour::bad;
    if (check_row(workspace.view.marked == finding.at, title, finding.doubt != nullptr ? colour::accent : tint,
                  finding_size(finding.depth, finding.volume, workspace.view.display.units.inches),
                  finding.doubt != nullptr ? fmt::format("This may be no mistake: {}", finding.doubt) : title)) {
        workspace.go_to(finding);
    }
}

void danger_row(Workspace& workspace, const Danger& danger) {
    const std::string where = danger.origin.line != 0 ? fmt::format("Line {}", danger.origin.line) : "The set-up";
    if (check_row(false, where + ": unverified", colour::accent, danger.why, danger.why) && danger.move != no_move) {
        workspace.session.timeline().seek({danger.move + 1, 0});
    }
}

void verdict_rows(const Inspection& inspection) {
    const bool fails =
        std::ranges::any_of(inspection.findings, [](const MoveFinding& finding) { return finding.doubt == nullptr; });
    const bool passes = inspection.findings.empty() && inspection.dangers.empty();
    text(fails ? "Verdict: fail" : (passes ? "Verdict: pass. Nothing was found." : "Verdict: unverified"),
         fails ? colour::bad : (passes ? colour::good : colour::accent));
    if (ImGui::TreeNode("What was checked")) {
        wrapped_text(fmt::format("Checked: {}.", checked_words(inspection.checked, inspection.resolution)),
                     colour::faint);
        for (const std::string& phrase : inspection.not_checked) {
            wrapped_text(fmt::format("Not checked: {}.", phrase), colour::faint);
        }
        ImGui::TreePop();
    }
}

void finding_list(Workspace& workspace, const Checked& checked) {
    const Inspection& inspection = checked.inspection;
    const std::size_t count = inspection.findings.size() + inspection.dangers.size();
    if (count == 0) {
        return;
    }
    ImGui::BeginChild("findings", {0, std::max(ImGui::GetContentRegionAvail().y, em(8))});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            if (const auto row = static_cast<std::size_t>(i); row < inspection.findings.size()) {
                finding_row(workspace, checked, inspection.findings[row]);
            } else {
                danger_row(workspace, inspection.dangers[row - inspection.findings.size()]);
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

} // namespace

void checks_panel(Workspace& workspace) {
    reference_rows(workspace);
    ImGui::Separator();
    const Checked* checked = workspace.checker.result();
    if (workspace.checker.busy() && checked == nullptr) {
        ImGui::ProgressBar(static_cast<float>(workspace.checker.progress()), {-FLT_MIN, 0}, "Checking…");
    } else if (checked == nullptr) {
        wrapped_text(workspace.session.scene().machining()
                         ? "The program is checked once it has no errors and is cut to its end."
                         : "A path from a file is checked against the target and the "
                           "fixtures, and for a shank or a holder that hits.",
                     colour::faint);
    }
    if (checked == nullptr || checked->operation.machining != workspace.session.scene().machining()) {
        return;
    }
    if (checked->can_have_rates()) {
        rate_section(workspace, *checked);
        ImGui::Separator();
    }
    for (const Diagnostic& warning : checked->warnings) {
        wrapped_text("Note: " + to_string(warning, as_control), colour::faint);
    }
    if (workspace.session.scene().job.stock.is_guessed()) {
        wrapped_text("The stock is a guess.", colour::accent);
    }
    verdict_rows(checked->inspection);
    finding_list(workspace, *checked);
}

} // namespace dexcut::app
