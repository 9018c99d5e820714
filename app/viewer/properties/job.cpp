#include "app/viewer/properties/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace dexcut::app {
namespace {

void resolution_rows(Workspace& workspace) {
    const Session& session = workspace.session;
    const Units units = workspace.view.display.units;
    const GridSettings now = session.scene().setup.grid;
    const double pitch = session.simulation()->lattice().pitch;
    if (session.scene().stock().saved) {
        fact("Pitch", units.length(pitch) + ", as saved");
        return;
    }
    const auto change = [&](const GridSettings& grid) { workspace.edit(edits::set_grid(grid)); };
    label("Pitch");
    if (const auto typed = edit_number("##pitch", pitch, Quantity::size(units, 5))) {
        change({typed, {}, now.direction});
    }
    tip("The spacing of the rays. The carving is kept.");
    label("Grid");
    if (const auto rays =
            edit_number("##grid", largest(session.scene().stock_bounds().size()) / pitch, {{}, "rays", 0, 1})) {
        change({{}, static_cast<int>(*rays), now.direction});
    }
    tip("Rays along the stock's longest side. The carving is kept.");
    label("Fields");
    if (const auto fields = choose("fields", {"Three", "One"}, now.direction ? 1 : 0)) {
        change({now.pitch, now.rays, *fields == 1 ? std::optional(Vector3{0, 0, 1}) : std::nullopt});
    }
    tip("Rays along X, Y and Z, or along one direction only");
    label("Along");
    ImGui::BeginDisabled(!now.direction);
    if (const auto direction =
            edit_vector("##along", to_double3(now.direction.value_or(Vector3{0, 0, 1})), {{}, "", 4})) {
        change({now.pitch, now.rays, to_vector3(*direction)});
    }
    ImGui::EndDisabled();
}

void library_row(Workspace& workspace) {
    const Scene& scene = workspace.session.scene();
    const std::string library = scene.operation().tool_library.value_or(scene.setup.tool_library.value_or(""));
    label("Tool library");
    ImGui::SetNextItemWidth(-em(2.1F));
    if (const auto typed = edit_text("##library", library, "None")) {
        workspace.edit(edits::open_library(*typed));
    }
    tip("A LinuxCNC, Fusion, FreeCAD or CAMotics file of tools");
    ImGui::SameLine();
    workspace.wanted_file = icon_button(icon::open, "Choose a tool library") ? FileUse::library : workspace.wanted_file;
}

void verdict_kind_rows(Workspace& workspace) {
    const std::vector<FindingKind>& failing = workspace.session.scene().run.fail_on;
    int count = 0;
    for (const FindingKind kind : all_finding_kinds()) {
        if (count++ % 2 == 1) {
            ImGui::SameLine(em(9));
        }
        bool fails = std::ranges::count(failing, kind) > 0;
        ImGui::BeginDisabled(fails && failing.size() == 1);
        if (checkbox(name_of(kind), fails)) {
            workspace.edit({"Changing the checks", Edit::Effect::checks, [kind, fails](Scene& scene, Warnings&) {
                                std::erase(scene.run.fail_on, kind);
                                scene.run.fail_on.insert(scene.run.fail_on.end(), fails ? 1 : 0, kind);
                                std::ranges::sort(scene.run.fail_on);
                            }});
        }
        ImGui::EndDisabled();
    }
    bool minds = workspace.session.scene().run.minds_unverified;
    if (checkbox("A danger that is unverified", minds)) {
        workspace.edit({"Changing the checks", Edit::Effect::checks,
                        [minds](Scene& scene, Warnings&) { scene.run.minds_unverified = minds; }});
    }
}

void export_rows(Workspace& workspace) {
    OutputSettings& settings = workspace.saver.settings;
    const Units units = workspace.view.display.units;
    label("Simplify");
    if (const auto typed = edit_optional("##simplify", settings.simplify, {units, units.name(), 6, 0}, "Pitch / 50")) {
        settings.simplify = *typed;
    }
    tip("The largest error in simplifying an exported surface. With 0, every triangle is kept.");
    const Pixel view = workspace.view.camera.size;
    std::array<int, 2> size =
        settings.picture.size.value_or(std::array{static_cast<int>(view.x), static_cast<int>(view.y)});
    for (std::size_t i = 0; i < size.size(); ++i) {
        label(i == 0 ? "PNG width" : "PNG height");
        const std::optional<double> shown = settings.picture.size ? std::optional<double>(size[i]) : std::nullopt;
        if (const auto typed =
                edit_optional(i == 0 ? "##width" : "##height", shown, {{}, "px", 0, 16, 8192}, "As the view")) {
            size[i] = static_cast<int>(typed->value_or(0));
            settings.picture.size = *typed ? std::optional(size) : std::nullopt;
        }
    }
    workspace.wanted_file = button("Export the part or a picture…") ? FileUse::part : workspace.wanted_file;
}

} // namespace

void job_properties(Workspace& workspace) {
    library_row(workspace);
    if (section("Resolution")) {
        resolution_rows(workspace);
    }
    if (section("Export")) {
        export_rows(workspace);
    }
    if (section("What fails the check", false)) {
        verdict_kind_rows(workspace);
    }
}

} // namespace dexcut::app
