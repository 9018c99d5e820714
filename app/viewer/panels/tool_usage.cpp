#include "app/viewer/panels/panels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace dexcut::app {
namespace {

std::string rate_text(double rate, Units units) {
    const double shown = rate / std::pow(units.millimetres(), 3);
    return fmt::format("{} {}³/min", grouped(shown, shown < 100 ? 3 : 0), units.name());
}

void rate_plot(Workspace& workspace, const RemovalRates& rates) {
    Timeline& timeline = workspace.session.timeline();
    const Rect place = canvas(em(5));
    const ImVec2 corner = place.low;
    const ImVec2 size = place.size();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float floor = corner.y + size.y - em(0.35F);
    const auto count = static_cast<float>(rates.slices.size());
    for (std::size_t i = 0; i < rates.slices.size() && rates.seconds > 0; ++i) {
        const RemovalRates::Slice& slice = rates.slices[i];
        const float left = corner.x + size.x * static_cast<float>(i) / count;
        const float height = rates.peak > 0 ? (floor - corner.y) * static_cast<float>(slice.rate / rates.peak) : 0;
        list.AddRectFilled({left, floor - height}, {left + size.x / count, floor},
                           slice.overloaded ? colour::bad : colour::plot);
        if (slice.air > 0.5) {
            list.AddRectFilled({left, floor + em(0.1F)}, {left + size.x / count, corner.y + size.y}, colour::accent);
        }
    }
    const double now = timeline.places()->seconds_at(timeline.goal());
    const float x = corner.x + (size.x - 1) * static_cast<float>(std::min(now / std::max(rates.seconds, 1e-9), 1.0));
    list.AddLine({x, corner.y}, {x, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_Text));

    const float share = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.0F, 0.9999F);
    const Units units = workspace.view.display.units;
    if (ImGui::IsItemActive()) {
        timeline.seek(timeline.places()->at_seconds(share * rates.seconds));
    }
    tip(fmt::format("{}: {}\nRed is over {:g} times that tool's usual rate, and yellow marks feeds through air",
                    clock_text(share * rates.seconds),
                    rate_text(rates.slices[static_cast<std::size_t>(share * count)].rate, units),
                    RemovalRates::overload_factor));
    fact("Peak of the plot", rate_text(rates.peak, units));
    fact("Feeds through air", clock_text(rates.air_seconds));
    if (button("Save as CSV…")) {
        workspace.wanted_file = FileUse::removal;
    }
}

void usage_rows(Workspace& workspace, const UsedTool& tool) {
    const Units units = workspace.view.display.units;
    if (list_row(icon::tool, tool.is_numbered ? fmt::format("T{}", tool.number) : "Tool", false,
                 short_source(tool.spec))) {
        workspace.select({Selection::Kind::tool, tool.number}, tool.operation);
    }
    ImGui::Indent(em(1.4F));
    fact("Time", clock_text(tool.seconds));
    fact("Removed",
         tool.removed_volume ? volume_text(*tool.removed_volume, workspace.session.raw_volume(), units) : "…");
    const std::optional<HeaviestCut>& cut = tool.heaviest_cut;
    fact("Heaviest cut", cut ? fmt::format("{}, line {}", rate_text(cut->rate, units), cut->line)
                             : (workspace.checker.busy() ? "…" : "none"));
    tip("Click to see the line");
    if (cut && ImGui::IsItemClicked()) {
        workspace.select({Selection::Kind::tool, tool.number}, tool.operation);
        workspace.panes.wanted_line = Origin{cut->file, cut->line};
        workspace.panes.tab = Tab::program;
    }
    fact("Shortest stick-out",
         tool.min_stickout ? units.fixed(*tool.min_stickout) + " " + units.name() : "needs a holder");
    ImGui::Unindent(em(1.4F));
    ImGui::Separator();
}

} // namespace

void tools_tab(Workspace& workspace) {
    Checker& checker = workspace.checker;
    const Checked* checked = checker.result();
    const Scene& scene = workspace.session.scene();
    if (checked == nullptr || checked->tools.empty()) {
        wrapped_text(checker.busy() ? "The job is being checked."
                                    : "The tools of a program are listed once it has been cut to its end.",
                     colour::faint);
        return;
    }
    if (const auto rates = checked->rates.find(scene.current); rates != checked->rates.end() && scene.toolpath()) {
        rate_plot(workspace, rates->second);
    } else if (checker.busy()) {
        const float height = em(5) + 2 * ImGui::GetTextLineHeightWithSpacing() + ImGui::GetFrameHeightWithSpacing();
        const ImVec2 corner = ImGui::GetCursorPos();
        ImGui::ProgressBar(static_cast<float>(checker.progress()), {-FLT_MIN, 0}, "Measuring each move…");
        ImGui::SetCursorPos(corner);
        ImGui::Dummy({0, height});
    }
    ImGui::BeginChild("tools");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.2F)});
    std::optional<std::size_t> operation;
    for (const UsedTool& tool : checked->tools) {
        if (std::exchange(operation, tool.operation) != tool.operation && scene.setup.operations.size() > 1) {
            text(fmt::format("Operation {}", tool.operation + 1), colour::accent);
        }
        ImGui::PushID(&tool);
        usage_rows(workspace, tool);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace dexcut::app
