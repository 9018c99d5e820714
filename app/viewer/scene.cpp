#include "app/viewer/scene.hpp"

#include <algorithm>
#include <utility>

namespace dexcut::app {

HandTool load_hand_tool(const ToolSpec& tool, Warnings& warnings) {
    if (!tool.shape()) {
        return {name_tool(tool.text(), load_tool(tool, warnings)), {}, nullptr};
    }
    return place_hand_tool({nullptr, tool.shape(), std::make_shared<Mesh>(mesh_of(*tool.shape()))},
                           tool.shape()->placement, warnings);
}

HandTool place_hand_tool(HandTool tool, const Placement& placement, Warnings& warnings) {
    if (!tool.shape) {
        throw InputError("a cutter cannot be scaled or placed");
    }
    tool.shape->placement = placement;
    const ShapeSpec spec = spec_of(*tool.shape);
    tool.named = name_tool(format_shape_spec(spec), {make_shape(*tool.source, spec, warnings).solid, nullptr});
    return tool;
}

bool Scene::has_moves() const {
    return std::ranges::any_of(setup.operations,
                               [](const Operation& each) { return !each.programs.empty() || each.path; });
}

std::shared_ptr<const Toolpath> Scene::toolpath() const {
    return job.operations.empty() || job.operations[current].name.empty() ? nullptr : job.operations[current].toolpath;
}

void Scene::show_references_in(Style& style) const {
    references().show_in(style, current);
    style.target = target ? target->tree : nullptr;
}

JobFile Scene::as_job() const {
    JobFile stored{setup, run};
    if (!has_moves() && setup.tools.empty() && !setup.default_tool && tool.named->shape) {
        stored.setup.default_tool = tool.shape ? ToolSpec(*tool.shape) : ToolSpec(tool.named->spec);
    }
    return stored;
}

void Scene::load(Warnings& warnings, const Progress& progress, Editing::Reread reread) {
    Setup wanted = setup;
    if (std::ranges::all_of(setup.operations, [](const Operation& each) { return each.programs.empty(); })) {
        wanted.tool_library.reset(); // It waits for the next program.
    }
    const Editing editing{&job, reread, texts};
    LoadedJob loaded = load_job(wanted, warnings, progress, &editing);
    if (loaded.stock.source_mesh != job.stock.source_mesh || loaded.stock.source_stock != job.stock.source_stock) {
        first_placing = loaded.stock.body.spec.placing;
    }
    const bool has_same_target = job.references == loaded.references;
    job = std::move(loaded);
    const RigidMotion coordinates = job.moves().placement(current);
    if (const std::optional<LoadedTarget>& last = references().target; !last) {
        target.reset();
    } else if (!has_same_target || !target || target->placement != coordinates) {
        target = last->placed(last->shape.placement, coordinates);
    }
}

} // namespace dexcut::app
