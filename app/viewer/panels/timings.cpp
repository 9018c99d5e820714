#include "app/viewer/panels/panels.hpp"

#include "stock/snapshots.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace dexcut::app {
namespace {

/// Draws a kernel's time, with a bar that shows it as a fraction of `longest`.
void time_row(const char* name, double ms, double longest) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float start = em(5.2F);
    const float width =
        (ImGui::GetContentRegionAvail().x - start - em(4.6F)) * static_cast<float>(ms / std::max(longest, 1e-6));
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x + start, corner.y + em(0.25F)},
                                              {corner.x + start + width, corner.y + em(0.8F)}, colour::chosen,
                                              em(0.1F));
    fact(name, fmt::format("{:.3f} ms", ms));
}

std::string megabytes(std::size_t bytes) { return grouped(static_cast<double>(bytes) / 1e6, 1) + " MB"; }

} // namespace

void timings_panel(const Workspace& workspace) {
    if (!section("Timings")) {
        return;
    }
    const Statistics& last = workspace.statistics;
    const Stream& stream = workspace.session.simulation()->stream();
    const float slowest = *std::max_element(last.frame_ms.begin(), last.frame_ms.end());
    ImGui::PlotLines("##frames", last.frame_ms.data(), static_cast<int>(last.frame_ms.size()), 0,
                     fmt::format("frame {:.1f} ms, at most {:.1f}", last.frame_ms.back(), slowest).c_str(), 0,
                     1.5F * slowest, {ImGui::GetContentRegionAvail().x, em(3.6F)});

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.15F)});
    double longest = 0;
    for (const Kernel* kernel : all_kernels()) {
        longest = std::max(longest, last.kernel_ms[kernel]);
    }
    for (const Kernel* kernel : all_kernels()) {
        if (last.kernel_ms[kernel] > 0) {
            time_row(kernel->traits.name, last.kernel_ms[kernel], longest);
            tip(kernel->traits.purpose);
        }
    }
    ImGui::Separator();
    fact("Cutting, all told", fmt::format("{:.3f} ms", last.cut_ms));
    if (last.interop_obstacle) {
        fact("Copy through the host", fmt::format("{:.3f} ms", last.copy_ms));
    } else {
        fact("Map and unmap", fmt::format("{:.3f} ms", last.map_ms));
    }
    fact("Rendering the stock", fmt::format("{:.3f} ms", last.render_ms));
    fact("OpenGL", fmt::format("{:.3f} ms", last.draw_ms));
    fact("Voxelizing", fmt::format("{:.3f} ms", workspace.session.voxelize_ms()));
    ImGui::Separator();
    fact("Rays touched", grouped(static_cast<double>(last.work.rays_touched)));
    fact("Tiles changed", grouped(static_cast<double>(last.work.tiles_changed)));
    fact("Engine memory", megabytes(stream.held_bytes()));
    const Snapshots& snapshots = workspace.session.simulation()->snapshots();
    fact("Checkpoints", fmt::format("{} in {}", snapshots.size(), megabytes(snapshots.bytes())));
    tip("For going back and undoing. They may take " + megabytes(workspace.session.timeline().checkpoints().budget()));
    if (workspace.view.display.style.stock_as == StockAs::solid) {
        fact("Blocks rebuilt", grouped(static_cast<double>(last.blocks_built)));
        fact("Triangles drawn", grouped(static_cast<double>(last.triangles_drawn)));
    } else if (workspace.view.display.style.stock_as == StockAs::points) {
        fact("Pages of points rewritten", grouped(static_cast<double>(last.pages_rewritten)));
        fact("Points drawn", grouped(static_cast<double>(last.points_drawn)));
        fact("Point buffer", megabytes(last.point_bytes));
    }
    ImGui::PopStyleVar();
}

} // namespace dexcut::app
