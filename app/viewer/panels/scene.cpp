#include "app/viewer/panels/panels.hpp"

#include "formats/mesh/mesh_file.hpp"
#include "formats/step/step_file.hpp"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>

namespace dexcut::app {
namespace {

std::optional<Placing> edit_placing(Placing placing, bool scales, Units units) {
    const Placing before = placing;
    if (scales) {
        label("Scale");
        placing.scale = edit_number("##scale", placing.scale, 6).value_or(placing.scale);
        tip("25.4 for a file in inches, 1000 for one in metres");
    }
    label("Rotate");
    placing.degrees = edit_vector("##rotate", placing.degrees, 3).value_or(placing.degrees);
    label("At");
    placing.at = edit_vector("##at", placing.at, 3, units).value_or(placing.at);
    return placing != before ? std::optional(placing) : std::nullopt;
}

void box_rows(Workspace& workspace, Box box) {
    const Box before = box;
    label("From");
    box.low = edit_vector("##from", box.low, 3, workspace.view.display.units).value_or(box.low);
    label("To");
    box.high = edit_vector("##to", box.high, 3, workspace.view.display.units).value_or(box.high);
    if (box != before) {
        workspace.use_file(FileUse::stock, box_spec(box));
    }
}

/// Chooses one solid of a STEP file, or all of them.
void body_row(Workspace& workspace, FileUse use, ShapeSpec spec) {
    label("Body");
    if (const auto typed = edit_text("##body", spec.body == 0 ? "" : std::to_string(spec.body), "all")) {
        spec.body = 0;
        const std::string number = lower_case(trim(*typed));
        workspace.use_file(use, format_shape_spec(spec) + (number.empty() || number == "all" ? "" : ",body=" + number));
    }
    tip("The number of the one solid to take from the STEP file, from 1. Leave it empty to take them all.");
}

void shape_section(Workspace& workspace, FileUse use) {
    Session& session = workspace.session;
    const bool stock = use == FileUse::stock;
    const Scene& scene = session.scene();
    const std::shared_ptr<const Solid> solid = stock ? scene.stock().solid : scene.tool.named->shape.solid;
    ImGui::PushID(static_cast<int>(use));

    if (ImGui::Button("Open…", {em(4.8F), 0})) {
        workspace.wanted_file = use;
    }
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + em(5.2F));
    ImGui::SetNextItemWidth(-FLT_MIN);
    const std::string source = stock ? scene.stock().spec.source : scene.tool.name();
    const bool saved = stock && scene.stock().saved;
    if (const auto typed = edit_text(
            "##source", saved || is_model_file(source) ? std::filesystem::path(source).filename().string() : source)) {
        workspace.use_file(use, *typed);
    }
    tip(stock ? "Type a file's path, box:X0,Y0,Z0,X1,Y1,Z1 or cylinder:AXIS,DIAMETER,FROM,TO[,BORE]" : cutter_help);
    if (!stock && !scene.tool.shape) {
        ImGui::PopID();
        return;
    }
    if (is_step_file(source)) {
        body_row(workspace, use, stock ? scene.stock().spec : spec_of(*scene.tool.shape));
    }
    const Placing placed = stock ? scene.stock().spec.placing : placing_of(scene.tool.shape->placement);
    if (stock && source.starts_with("box:") && placed == Placing{}) {
        box_rows(workspace, solid->bounds());
    }

    const Units units = workspace.view.display.units;
    const Double3 size = solid->bounds().size();
    const bool placing = ImGui::TreeNodeEx(
        "placing", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth, "%s × %s × %s",
        units.number(size.x).c_str(), units.number(size.y).c_str(), units.length(size.z).c_str());
    tip(saved ? "A saved stock. Click to turn it by quarters or place it."
              : fmt::format("{} triangles. Click to scale, rotate or place it.",
                            grouped(static_cast<double>(solid->mesh().triangles.size())))
                    .c_str());
    if (const auto changed = placing ? edit_placing(placed, !saved, units) : std::nullopt) {
        stock ? workspace.place_stock(*changed) : workspace.edit(edits::place_tool(*changed));
    }
    ImGui::PopID();
}

void stock_source_row(Workspace& workspace) {
    const Scene& scene = workspace.session.scene();
    fact("Source", short_source(scene.job.stock.shape.origin));
    if (scene.setup.stock && ImGui::Button("Take it from the program", {-FLT_MIN, 0})) {
        workspace.edit(edits::stock_from_program());
    }
}

void resolution_rows(Workspace& workspace) {
    Session& session = workspace.session;
    const GridSettings now = session.scene().setup.grid;
    const double pitch = session.simulation()->lattice().pitch;
    if (session.scene().stock().saved) {
        fact("Pitch", fmt::format("{:.4g} {}, as saved", pitch / workspace.view.display.units.millimetres(),
                                  workspace.view.display.units.name()));
        return;
    }
    const auto change = [&](const GridSettings& grid) { workspace.editor.add(edits::set_grid(grid)); };

    label("Grid");
    if (const auto rays = edit_number("##grid", largest(session.scene().stock_bounds().size()) / pitch, 0)) {
        change({{}, static_cast<int>(std::clamp(std::round(*rays), 1.0, 1e9)), now.direction});
    }
    tip("Rays along the stock's longest side. The carving is kept.");
    label("Pitch");
    if (const auto typed = edit_number("##pitch", pitch, 6, workspace.view.display.units)) {
        change({typed, {}, now.direction});
    }
    tip("The spacing of the rays. The carving is kept.");
    label("Fields");
    if (const auto fields = choose("fields", {"Three", "One"}, now.direction ? 1 : 0)) {
        change({now.pitch, now.rays, *fields == 1 ? std::optional(Vector3{0, 0, 1}) : std::nullopt});
    }
    if (now.direction) {
        label("Along");
        if (const auto direction = edit_vector("##along", to_double3(*now.direction), 4)) {
            change({now.pitch, now.rays, to_vector3(*direction)});
        }
    }
}

} // namespace

void scene_panel(Workspace& workspace) {
    Session& session = workspace.session;
    if (section("Stock")) {
        shape_section(workspace, FileUse::stock);
        if (session.scene().machining()) {
            stock_source_row(workspace);
        }
        resolution_rows(workspace);
        fact("Volume", volume_text(session.measurement().volume, session.stock_volume(), workspace.view.display.units));
        const double removed = session.stock_volume() - session.measurement().volume;
        fact(removed < 0 ? "Added" : "Removed",
             volume_text(std::abs(removed), session.stock_volume(), workspace.view.display.units));
        if (ImGui::Button("Reset the stock", {-FLT_MIN, 0})) {
            workspace.reset_stock();
        }
        ImGui::Spacing();
    }
    if (session.scene().machining()) {
        tool_table_panel(workspace);
        controller_panel(workspace);
    } else if (section("Tool")) {
        shape_section(workspace, FileUse::tool);
        ImGui::Spacing();
    }
}

} // namespace dexcut::app
