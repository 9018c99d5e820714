#include "app/viewer/panels/panels.hpp"

#include <fmt/core.h>

namespace dexcut::app {

void status_bar(const Workspace& workspace) {
    const Simulation& simulation = *workspace.session.simulation();
    const auto next = [](const std::string& words, ImU32 tint) {
        ImGui::SameLine(0, em(1.6F));
        text(words, tint);
    };
    constexpr std::array<const char*, 3> modes{"Hand moves cut", "Hand moves add", "Hand moves do not cut"};
    if (const Picking picking = workspace.view.picking; picking != Picking::line) {
        text(picking == Picking::origin
                 ? "Click the corner, edge, face or hole that the origin is to be on. Esc cancels."
                 : "Click the face that is to be on top. Esc cancels.",
             colour::accent);
        return;
    }
    text(modes[static_cast<std::size_t>(workspace.hand.mode())], workspace.hand.cutting ? colour::good : colour::faint);
    if (workspace.session.timeline().history().recording()) {
        next("Recording", colour::bad);
    }
    next("Step " + workspace.view.display.units.length(workspace.hand.step.length), colour::faint);
    const Int3 rays = simulation.lattice().rays;
    next(fmt::format("{} × {} × {} at {}", rays.x, rays.y, rays.z,
                     workspace.view.display.units.length(simulation.lattice().pitch)),
         colour::faint);
    next(workspace.statistics.device, colour::faint);
    const std::optional<std::string>& obstacle = workspace.statistics.interop_obstacle;
    next(obstacle ? "Host copy: " + *obstacle : "CUDA-OpenGL interop on", obstacle ? colour::accent : colour::good);
}

} // namespace dexcut::app
