#include "app/viewer/panels/panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace dexcut::app {
namespace {

/// The axes of a plot. Block size is horizontal, on a logarithmic scale, and time is vertical, starting from zero.
struct CurveAxes {
    Rect area;
    double first_size;
    double last_size;
    double top_ms;

    ImVec2 at(int size, double ms) const {
        const double across = std::log2(size / first_size) / std::max(std::log2(last_size / first_size), 1.0);
        return {area.low.x + area.size().x * static_cast<float>(across),
                area.high.y - area.size().y * static_cast<float>(std::min(ms / top_ms, 1.0))};
    }
};

void draw_size_marks(const KernelCurve& curve, const CurveAxes& axes) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const SizeTimes& point : curve.points) {
        if ((point.size & (point.size - 1)) == 0) {
            const ImVec2 foot = axes.at(point.size, 0);
            const std::string name = std::to_string(point.size);
            list.AddLine(foot, {foot.x, axes.area.low.y}, ImGui::GetColorU32(ImGuiCol_Header));
            list.AddText(ImGui::GetFont(), em(0.75F), {foot.x - 0.375F * ImGui::CalcTextSize(name.c_str()).x, foot.y},
                         colour::faint, name.c_str());
        }
    }
}

void draw_size_curve(const KernelCurve& curve, const CurveAxes& axes) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const SizeTimes& point : curve.points) {
        list.AddLine(axes.at(point.size, point.least), axes.at(point.size, point.slow), colour::faint, em(0.12F));
    }
    for (const SizeTimes& point : curve.points) {
        list.PathLineTo(axes.at(point.size, point.median));
    }
    list.PathStroke(colour::accent, ImDrawFlags_None, em(0.1F));
    list.AddCircle(axes.at(curve.usual.size, curve.usual.median), em(0.3F), ImGui::GetColorU32(ImGuiCol_Text));
    list.AddCircleFilled(axes.at(curve.chosen.size, curve.chosen.median), em(0.2F), colour::good);
}

std::string curve_table(const KernelCurve& curve) {
    std::string table = "Threads: median (least to slowest but one)";
    for (const SizeTimes& point : curve.points) {
        table += fmt::format("\n{}: {:.3g} ms ({:.3g} to {:.3g})", point.size, point.median, point.least, point.slow);
    }
    return table;
}

} // namespace

void tuning_plot(const KernelCurve& curve) {
    const SizeTimes& chosen = curve.chosen;
    const double gain = 100 * (1 - chosen.median / curve.usual.median);
    fact(curve.kernel->traits.name, gain > 0
                                        ? fmt::format("{:.3g} ms at {}, {:.0f}% less", chosen.median, chosen.size, gain)
                                        : fmt::format("{:.3g} ms at {}", chosen.median, chosen.size));

    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, em(4)};
    const ImVec2 high{low.x + size.x, low.y + size.y};
    ImGui::Dummy(size);
    if (!ImGui::IsItemVisible()) {
        return;
    }
    tip(curve_table(curve));
    double top_ms = 0;
    for (const SizeTimes& point : curve.points) {
        top_ms = std::max(top_ms, point.median);
    }
    const CurveAxes axes{{{low.x + em(1), low.y + em(0.4F)}, {high.x - em(1.1F), high.y - em(0.9F)}},
                         static_cast<double>(curve.points.front().size),
                         static_cast<double>(curve.points.back().size),
                         top_ms};
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), em(0.25F));
    draw_size_marks(curve, axes);
    draw_size_curve(curve, axes);
}

} // namespace dexcut::app
