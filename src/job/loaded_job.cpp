#include "job/loaded_job.hpp"

#include "base/input_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <utility>

namespace dexcut {
namespace {

bool has_moves(const Operation& operation) {
    return !operation.programs.empty() || operation.path || !operation.moves.empty();
}

/// A path has no tool numbers, so it takes the one tool that is given, with or without a number. Returns null if none
/// is given.
template <class Tool, class Name>
const Tool* only_one(const std::optional<Tool>& fallback, const std::map<int, Tool>& numbered, Name name) {
    if (fallback) {
        return &*fallback;
    }
    if (numbered.size() > 1) {
        throw InputError(fmt::format("there can be one tool where there is no program, and both {} and {} are given",
                                     std::invoke(name, numbered.begin()->second),
                                     std::invoke(name, std::next(numbered.begin())->second)));
    }
    return numbered.empty() ? nullptr : &numbered.begin()->second;
}

SharedTool tool_for_path(const GivenTools& tools) {
    const ToolEntry* tool = only_one(tools.fallback, tools.numbered, &ToolEntry::spec);
    if (tool == nullptr) {
        return nullptr;
    }
    refuse_lathe_tool(tool->shape, tool->spec);
    return name_tool(tool->spec, tool->shape);
}

LoadedPath path_of(const std::vector<PathMove>& moves, const SharedTool& tool) {
    LoadedPath path;
    path.waypoints.reserve(moves.size());
    for (const auto& [to, cuts] : moves) {
        const auto [x, y, z, w] = to.rotation;
        const Pose pose{to_double3(to.tip), Rotation{x, y, z, w}.unit()};
        check_pose(pose);
        path.waypoints.push_back({pose, cuts});
    }
    path.tools.assign(tool ? 1 : 0, {0, tool});
    return path;
}

LoadedOperation machining_operation(const Operation& operation, LoadedProgram program, const Body& stock,
                                    Warnings& warnings) {
    LoadedOperation loaded(std::make_shared<const Machining>(std::move(program), stock, warnings, operation.adds));
    loaded.name = operation.programs.front();
    loaded.adds = operation.adds;
    return loaded;
}

bool have_same_operations(const Setup& a, const Setup& b) {
    return a.operations == b.operations && a.stock == b.stock && a.tools == b.tools &&
           a.tool_library == b.tool_library && a.default_tool == b.default_tool;
}

/// If the set-up gives no stock, the first program does, so that one is loaded here too.
void load_operations(LoadedJob& job, Warnings& warnings, const Progress& progress, const Editing* editing) {
    const Setup& setup = job.setup;
    const GivenTools tools = load_given_tools(setup, warnings);
    Warnings& notes = job.operation_warnings;
    for (const Operation& operation : setup.operations) {
        if (!has_moves(operation)) {
            continue;
        }
        if (job.stock.body.solid) {
            job.operations.push_back(
                load_operation(operation, tools, job.stock.body, notes, progress, editing != nullptr));
        } else {
            LoadedProgram program = load_program(operation, tools, notes, progress, {nullptr, editing != nullptr});
            job.stock = load_stock(default_stock(program, notes), warnings, editing != nullptr);
            job.operations.push_back(machining_operation(operation, std::move(program), job.stock.body, notes));
        }
    }
    if (job.operations.empty() && editing == nullptr && only_tool(setup)) {
        notes.push_back(warning_at("", "nothing-to-cut", "there is a tool but no program or path, so nothing is cut"));
    }
    warnings.insert(warnings.end(), notes.begin(), notes.end());
}

} // namespace

ToolShape LoadedJob::narrowest_tool() const {
    ToolShape narrowest;
    for (const LoadedOperation& operation : operations) {
        if (const ToolShape tool = operation.toolpath->narrowest_tool();
            tool && (!narrowest || tool.width() < narrowest.width())) {
            narrowest = tool;
        }
    }
    return narrowest;
}

std::optional<ToolSpec> only_tool(const Setup& setup) {
    const ToolSpec* tool = only_one(setup.default_tool, setup.tools, &ToolSpec::text);
    return tool != nullptr ? std::optional(*tool) : std::nullopt;
}

GivenTools load_given_tools(const Setup& setup, Warnings& warnings) {
    GivenTools tools{{}, setup.tool_library, {}};
    for (const auto& [number, tool] : setup.tools) {
        tools.numbered[number] = load_entry(tool, warnings);
    }
    if (setup.default_tool) {
        tools.fallback = load_entry(*setup.default_tool, warnings);
    }
    return tools;
}

LoadedOperation load_operation(const Operation& operation, const GivenTools& tools, const Body& stock,
                               Warnings& warnings, const Progress& progress, bool for_editing) {
    if (!operation.programs.empty()) {
        return machining_operation(operation, load_program(operation, tools, warnings, progress, {&stock, for_editing}),
                                   stock, warnings);
    }
    const SharedTool tool = tool_for_path(tools);
    const std::string name = operation.path ? operation.path->path : "";
    const LoadedPath path = operation.path ? load_path_with_tools(*operation.path, {stock.spec, tool}, warnings)
                                           : path_of(operation.moves, tool);
    if (path.lacks_a_tool()) {
        throw InputError(warning_at(name, "missing-tool", "a path needs a tool",
                                    {{Setting::tool, "flat:6", "", Fix::Action::example}}));
    }
    LoadedOperation loaded(path.toolpath(operation.adds, name));
    loaded.name = name;
    loaded.adds = operation.adds;
    return loaded;
}

LoadedJob load_job(const Setup& setup, Warnings& warnings, const Progress& progress, const Editing* editing) {
    validate(setup);
    const auto first = std::ranges::find_if(setup.operations, has_moves);
    if (!setup.stock && (first == setup.operations.end() || first->programs.empty())) {
        throw InputError(warning_at("", "no-stock", "there is neither a program nor a stock",
                                    {{Setting::stock, "box:0,0,-20,100,60,0", "", Fix::Action::example}}));
    }
    const LoadedJob* earlier = editing != nullptr ? editing->earlier : nullptr;
    const Editing::Reread reread = earlier != nullptr ? editing->reread : Editing::Reread::everything;
    // A large target takes as long to read as a long program, so the two are read side by side.
    const bool keeps_references = earlier != nullptr && earlier->setup.checks == setup.checks;
    Warnings reference_warnings;
    std::future<References> references =
        std::async(setup.checks.target && !keeps_references ? std::launch::async : std::launch::deferred,
                   [&, &inputs = InputFiles::current()] {
                       const InputFiles::Scope scope(inputs);
                       return load_references(setup.checks, reference_warnings);
                   });
    LoadedJob job;
    if (reread == Editing::Reread::nothing && have_same_operations(earlier->setup, setup)) {
        job = *earlier;
        job.setup = setup;
    } else {
        job.setup = setup;
        if (setup.stock) {
            job.stock = load_stock(*setup.stock, warnings, editing != nullptr,
                                   reread != Editing::Reread::everything ? &earlier->stock : nullptr);
        }
        load_operations(job, warnings, progress, editing);
    }
    job.references = keeps_references ? earlier->references : std::make_shared<References>(references.get());
    warnings.insert(warnings.end(), reference_warnings.begin(), reference_warnings.end());
    return job;
}

} // namespace dexcut
