#include "app/viewer/properties/properties.hpp"

namespace dexcut::app {
namespace {

void amend_checks(Workspace& workspace, const Amendment<CheckSettings>& change) {
    edit_in_turn(workspace, [change](const Scene& then) {
        CheckSettings checks = then.setup.checks;
        change(checks);
        return edits::set_checks(checks);
    });
}

void amend_design(Workspace& workspace, const Amendment<Shape>& change) {
    amend_checks(workspace, [change](CheckSettings& checks) {
        if (checks.target) {
            change(*checks.target);
        }
    });
}

} // namespace

void design_properties(Workspace& workspace) {
    const Scene& scene = workspace.session.scene();
    const CheckSettings checks = scene.setup.checks;
    const Units units = workspace.view.display.units;
    if (!checks.target || !scene.target) {
        workspace.wanted_file = button("Open a design…") ? FileUse::design : workspace.wanted_file;
        wrapped_text("The cut part is compared with its design, to find gouges and material that is left. The design "
                     "may be a STEP, 3MF, STL, OBJ or PLY file.",
                     colour::faint);
        return;
    }
    shape_drawing(*scene.target->body.solid, scene.stock_bounds(), units);
    if (const Amendment<Shape> change = geometry_rows(workspace, *checks.target, FileUse::design)) {
        amend_design(workspace, change);
    }
    if (const Amendment<Placement> change = placement_rows(checks.target->placement, true, units)) {
        amend_design(workspace, [change](Shape& shape) { change(shape.placement); });
    }
    label("");
    ImGui::BeginDisabled(!scene.has_moves() || checks.align);
    if (button(checks.align ? "Aligning…###align" : "Align to the cut part###align")) {
        amend_checks(workspace, [](CheckSettings& own) { own.align = own.target.has_value(); });
    }
    ImGui::EndDisabled();
    tip("Turns and moves the design until it fits the finished part best");
    label("Tolerance");
    if (const auto tolerance = edit_number("##tolerance", checks.tolerance, {units, units.name(), 4, 0})) {
        amend_checks(workspace, [tolerance](CheckSettings& own) { own.tolerance = *tolerance; });
    }
    label("");
    checkbox("Colour map", workspace.view.display.colour_map);
    tip("Colours the part by its distance from the design");
    if (button("Remove the design")) {
        workspace.edit(edits::open_target(""));
    }
}

} // namespace dexcut::app
