// Converts the state of a simulation, and what its checks found, into the public Results.
#pragma once

#include "dexcut/results.hpp"
#include "job/cut_job.hpp"
#include "job/loaded_job.hpp"

#include <functional>
#include <span>

namespace dexcut {

/// Returns the controller that the program was read as. If nothing shows one, a mill's codes have LinuxCNC's meanings,
/// and a lathe's have Fanuc's.
Controller controller_of(const nc::Program& program);
/// Returns all that neither the user nor the files have stated.
std::vector<Assumption> assumptions_of(const LoadedStock& stock, std::span<const LoadedOperation> operations);

/// Returns results with the device, the grid, the stock, the machining time, and the current volume and hash
/// filled in.
Results describe(Simulation& simulation, const LoadedStock& stock, std::span<const LoadedOperation> operations);

/// Returns the tools of all operations, with what `cut` knows of them. `pitch` is that of the stock that they cut.
std::vector<UsedTool> describe_tools(const JobMoves& moves, const CutResults& cut, double pitch);

/// Adds the operations' totals, their tools' figures and the target to results that `describe` has made.
void add_cut_results(Results& results, const JobMoves& moves, const CutResults& cut);

CheckResults describe(const Inspection& inspection, const JobMoves& moves, const LoadedStock& stock,
                      const References& references, const RunSettings& settings);

/// Returns the material along the Z ray nearest to each place. `origin` gives the source line of one of the
/// simulation's moves, counted from 0. Throws InputError if the stock has no rays along Z.
std::vector<Probe> take_probes(const Simulation& simulation, std::span<const std::array<double, 2>> places,
                               const std::function<Origin(std::size_t move)>& origin);

} // namespace dexcut
