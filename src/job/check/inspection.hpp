// Completes the checks of a job that has been cut, and gathers all that they found.
#pragma once

#include "job/inspector.hpp"
#include "job/progress.hpp"
#include "verify/findings.hpp"

#include <map>
#include <string>
#include <vector>

namespace dexcut {

struct Inspection {
    /// In the order of their first moves, with the excess material last. Each is in the coordinates of the operation
    /// that has its first move.
    std::vector<MoveFinding> findings;
    std::vector<Danger> dangers{}; ///< In the order of their moves.
    double tolerance = 0;          ///< Contact that is no deeper than this is no collision.
    double resolution = 0;         ///< The smallest crash or gouge that is sure to be found.
    std::vector<std::string> checked{};
    std::vector<std::string> not_checked{};
    /// For each operation, the shortest stick-out of each tool that has a holder, by its number.
    std::vector<std::map<int, double>> stickouts{};
};

/// A job whose moves were the last that its simulation made.
struct CutJob {
    const Simulation& simulation;
    const JobMoves& moves;
    const References& references;
    std::span<const RayCollisions> rays; ///< One for each operation, or one with only the stock if there is none.
};

/// Searches between the rays, looks for the program's other mistakes, and compares the part with the target. This only
/// reads the stock, and does so on `stream`, so it may run on another thread. Once it has called `stock_is_read`, the
/// stock may change. `progress` is only a means to cancel it.
Inspection inspect(const CutJob& job, Stream& stream, Warnings& warnings, const Progress& progress = {},
                   const std::function<void()>& stock_is_read = {});

} // namespace dexcut
