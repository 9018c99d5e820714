#include "job/cut_job.hpp"

#include "base/stopwatch.hpp"

namespace dexcut {
namespace {

// Where batches are fixed, progress is reported after this many chords, or this many poses of a mesh tool.
constexpr std::size_t chords_between_progress = 1 << 17;
constexpr std::size_t mesh_poses_between_progress = 64;

/// `report` takes the number of moves that are done.
void cut_operation(std::span<const CutTarget> targets, const Toolpath& toolpath, const Progress& report) {
    // The part is the same however the moves are batched, but the last digits of a move's volume are
    // not. Nor are the normals of a few ends that a mesh makes. So in those cases a batch is cut only when it is full.
    // Otherwise batches are sized by the clock, to keep a progress bar moving.
    const bool is_fixed = targets.size() > 1 || targets.front().collector != nullptr || toolpath.has_mesh_tool();
    const std::size_t fixed_chords = !is_fixed                  ? Allowance{}.chords
                                     : toolpath.has_mesh_tool() ? mesh_poses_between_progress
                                                                : chords_between_progress;
    BatchSizer sizer;
    for (Cursor cursor; cursor.move < toolpath.stop;) {
        const Stopwatch watch;
        const bool paced = report && !is_fixed;
        const std::size_t count =
            play(targets, toolpath, cursor, toolpath.stop, {paced ? sizer.size() : fixed_chords, {}});
        if (paced || cursor.move == toolpath.stop) {
            for (const CutTarget& target : targets) {
                target.simulation->flush();
            }
            sizer.learn(count, watch.elapsed(), 500);
        }
        if (report) {
            report(static_cast<double>(cursor.move) + cursor.part);
        }
    }
}

Collected cut_operations(Simulation& simulation, const JobMoves& moves, const References& references,
                         const CutRequest& request, const Progress& progress) {
    Inspector inspector(simulation, moves, references, request);
    for (std::size_t i = 0; i < moves.operations().size(); ++i) {
        const Toolpath& toolpath = *moves.operations()[i].toolpath;
        const auto report = [&](double done) {
            progress((static_cast<double>(moves.first_move_of(i)) + done) / static_cast<double>(moves.size()));
        };
        cut_operation(inspector.targets_for(toolpath), toolpath, progress ? Progress(report) : Progress());
    }
    return inspector.finish(moves);
}

} // namespace

CutResults cut_job(Simulation& simulation, const JobMoves& moves, const References& references,
                   const CutRequest& request, Warnings& warnings, const Progress& progress) {
    // The fixtures' memory is free again before the comparison needs its own.
    Collected collected = cut_operations(simulation, moves, references, request, progress);
    CutResults results{std::move(collected.removed), {}};
    if (request.checks) {
        results.inspection =
            inspect({simulation, moves, references, collected.collisions}, simulation.stream(), warnings, progress);
    }
    return results;
}

} // namespace dexcut
