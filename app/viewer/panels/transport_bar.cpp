#include "app/viewer/panels/transport_bar.hpp"

#include "app/viewer/panels/panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace dexcut::app {
namespace {

class Track {
  public:
    Track(Workspace& workspace, const JobClock& clock, float width) : workspace_(workspace), clock_(clock) {
        const ImVec2 low = ImGui::GetCursorScreenPos();
        place_ = {{low.x + em(0.3F), low.y}, {low.x + width - em(0.3F), low.y + ImGui::GetFrameHeight()}};
        ImGui::InvisibleButton("track", {width, place_.size().y});
        log_control("Time");
    }

    void draw(double now) {
        const std::size_t count = workspace_.session.scene().job.operations.size();
        for (std::size_t i = 0; i < count; ++i) {
            const float from = x_of(clock_.seconds_at(i, {})) + (i > 0 ? em(0.2F) : 0);
            const float to = x_of(i + 1 < count ? clock_.seconds_at(i + 1, {}) : clock_.total());
            bar(from, to, 0.42F, 0.78F, ImGui::GetColorU32(ImGuiCol_Button));
            bar(from, std::min(to, x_of(now)), 0.42F, 0.78F, colour::chosen);
        }
        const std::string tool = tool_marks();
        const MoveFinding* finding = finding_marks();
        bar(x_of(now) - em(0.12F), x_of(now) + em(0.12F), 0.25F, 0.95F, ImGui::GetColorU32(ImGuiCol_Text));

        const double pointed =
            std::clamp((ImGui::GetMousePos().x - place_.low.x) / place_.size().x, 0.0F, 1.0F) * clock_.total();
        const auto [operation, place] = clock_.at_seconds(pointed);
        const bool is_dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[0] > em(0.2F) * em(0.2F);
        if (finding != nullptr && ImGui::IsItemDeactivated() && !is_dragged) {
            workspace_.go_to(*finding);
        } else if (ImGui::IsItemDeactivated() ||
                   (ImGui::IsItemActive() && is_dragged && !workspace_.edit_queue.busy() && !workspace_.is_asking())) {
            workspace_.seek(operation, place);
        }
        if (ImGui::IsItemHovered()) {
            const Checked* checked = workspace_.checker.result();
            tip(finding != nullptr
                    ? capitalised(finding_words(*finding, checked->moves, checked->references))
                    : clock_text(pointed) + (count > 1 ? fmt::format(", operation {}", operation + 1) : "") + tool);
        }
    }

  private:
    float x_of(double seconds) const {
        return std::round(place_.low.x +
                          place_.size().x * static_cast<float>(seconds / std::max(clock_.total(), 1e-9)));
    }

    /// `top` and `bottom` are shares of the track's height.
    void bar(float from, float to, float top, float bottom, ImU32 tint) const {
        if (to > from) {
            ImGui::GetWindowDrawList()->AddRectFilled({from, std::lerp(place_.low.y, place_.high.y, top)},
                                                      {to, std::lerp(place_.low.y, place_.high.y, bottom)}, tint);
        }
    }

    /// Returns words for the tool under the pointer.
    std::string tool_marks() const {
        std::optional<int> pointed;
        float last = -FLT_MAX;
        for (const JobClock::ToolChange& change : clock_.tool_changes()) {
            const float x = x_of(change.seconds);
            if (std::exchange(last, x) != x) {
                bar(x, x + em(0.08F), 0.42F, 1, colour::faint);
            }
            pointed = x <= ImGui::GetMousePos().x ? change.tool : pointed;
        }
        return pointed ? fmt::format(", T{}", *pointed) : "";
    }

    /// Returns the finding under the pointer, or null.
    const MoveFinding* finding_marks() const {
        const Checked* checked = workspace_.checker.result();
        const MoveFinding* pointed = nullptr;
        float nearest = em(0.35F);
        float last = -FLT_MAX;
        for (const MoveFinding& finding :
             checked != nullptr ? std::span(checked->inspection.findings) : std::span<const MoveFinding>()) {
            const float x = x_of(clock_.seconds_at(finding.first_move));
            if (finding.kind == FindingKind::excess || std::exchange(last, x) == x) {
                continue;
            }
            bar(x - em(0.1F), x + em(0.1F), 0, 0.78F, finding.doubt != nullptr ? colour::accent : colour::bad);
            log_control("Finding", {x, place_.low.y + em(0.3F)});
            if (const float away = std::abs(x - ImGui::GetMousePos().x); away < nearest) {
                nearest = away;
                pointed = &finding;
            }
        }
        return pointed;
    }

    Workspace& workspace_;
    const JobClock& clock_;
    Rect place_;
};

} // namespace

void transport_bar(Workspace& workspace, const JobClock& clock) {
    const Timeline& timeline = workspace.session.timeline();
    command_button(workspace, icon::start, "Go to the start");
    command_button(workspace, icon::back, "Step back");
    command_button(workspace, timeline.playing() ? icon::pause : icon::play, "Play or pause", timeline.playing());
    command_button(workspace, icon::step, "Step on");
    command_button(workspace, icon::end, "Go to the end");
    ImGui::SameLine();
    const std::vector<std::string> speeds{"1×", "5×", "20×", "100×", "500×"};
    ImGui::SetNextItemWidth(em(4.8F));
    if (const std::optional<std::size_t> speed = drop_down("Speed", fmt::format("{:g}×", workspace.speed), speeds)) {
        workspace.speed = std::stod(speeds[*speed]);
    }
    tip("How many times faster than on the machine it plays");
    ImGui::SameLine();
    const double now = clock.seconds_at(workspace.session.scene().current, timeline.goal());
    Track(workspace, clock, std::max(ImGui::GetContentRegionAvail().x - em(8.6F), em(2))).draw(now);
    ImGui::SameLine();
    text(clock_text(now) + " of " + clock_text(clock.total()));
    tip("Machining time, from feeds, rapids and dwells");
}

} // namespace dexcut::app
