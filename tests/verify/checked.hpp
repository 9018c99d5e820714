// A program that is checked as `dexcut check` would, by default on a block of 40 x 40 x 20 whose top is Z0.
#pragma once

#include "job/cut_job.hpp"
#include "job/loaded_path.hpp"
#include "tests/support/files.hpp"
#include "tests/support/stock.hpp"

namespace dexcut::test {

inline LoadedProgram load_with_tool(const Operation& operation, const std::string& tool, Warnings& warnings) {
    return load_program(operation, {{}, {}, load_entry(ToolSpec(tool), warnings)}, warnings, {});
}

inline Toolpath toolpath_along(std::span<const Waypoint> path, const ToolShape& tool, bool adds) {
    return LoadedPath{{path.begin(), path.end()}, {{0, name_tool("", tool)}}}.toolpath(adds);
}

inline void cut_toolpath(Simulation& simulation, const Toolpath& toolpath) {
    Warnings ignored;
    cut_job(simulation, JobMoves({LoadedOperation(toolpath)}), {}, {}, ignored);
}

struct CheckedRun {
    /// `blocks` start at line 3, with the spindle on and the tip 30 mm above the origin.
    CheckedRun(const BackendOptions& backend, const std::string& tool, const std::string& blocks,
               const CheckSettings& check = {}, double pitch = 0.2, bool wants_volumes = true,
               const Progress& progress = {}, const Mesh& stock = box({-20, -20, -20}, {20, 20, 0})) {
        const Scratch scratch;
        Warnings warnings;
        const Operation operation{{scratch.write("part.nc", "G21 G90 F600 S1000 M3\nG0 X0 Y0 Z30\n" + blocks)}};
        const Body raw = make_shape(stock, {"stock", {}}, warnings);
        machining = std::make_shared<const Machining>(load_with_tool(operation, tool, warnings), raw, warnings);
        simulation = simulate(backend, stock, {pitch, {}});
        CutResults results =
            cut_job(*simulation, JobMoves({LoadedOperation(machining)}), load_references({.checks = check}, warnings),
                    {CheckedStock{raw}, wants_volumes}, warnings, progress);
        findings = results.inspection.value().findings;
        dangers = results.inspection.value().dangers;
        resolution = results.inspection.value().resolution;
        tolerance = results.inspection.value().tolerance;
        removed = std::move(results.removed);
    }

    std::size_t line_of(std::size_t move) const {
        return move == no_move ? 0 : machining->path.program().moves[move].line;
    }

    /// Such as "rapid 4-5, holder 7".
    std::string summary() const {
        std::string text;
        for (const MoveFinding& finding : findings) {
            text += (text.empty() ? "" : ", ") + std::string(name_of(finding.kind)) + " " +
                    std::to_string(line_of(finding.first_move));
            if (line_of(finding.last_move) != line_of(finding.first_move)) {
                text.append("-").append(std::to_string(line_of(finding.last_move)));
            }
        }
        return text;
    }

    std::shared_ptr<const Machining> machining;
    std::unique_ptr<SteppedSimulation> simulation;
    std::vector<MoveFinding> findings;
    std::vector<Danger> dangers;
    double resolution = 0;
    double tolerance = 0;
    std::vector<double> removed;
};

} // namespace dexcut::test
