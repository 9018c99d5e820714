// Starts a job's simulation: it opens a stream, chooses the pitch, and voxelizes the stock.
#pragma once

#include "job/loaded_job.hpp"
#include "simulation/devices.hpp"
#include "simulation/simulation.hpp"

#include <memory>

namespace dexcut {

/// Returns the back end's options, with the user's tuned block sizes if the settings ask for them. Throws InputError
/// for a setting that is out of range.
BackendOptions backend_options(const ComputeSettings& settings, Warnings& warnings);

/// Opens a stream, and adds to `warnings` if the CPU had to stand in for CUDA.
std::unique_ptr<Stream> choose_stream(const BackendOptions& options, Warnings& warnings);

/// Opens another stream on the same device, with the same block sizes.
std::unique_ptr<Stream> open_stream_like(const Stream& stream);

/// Returns the number of rays along the stock's longest side that is used when the user has not chosen one.
int default_rays(const Stream& stream);
/// Returns the pitch at which to voxelize a fixture. A vise may be far larger than the part, so that may be coarser
/// than the stock's. Along a ray, depths are exact at any pitch.
double fixture_pitch(const Solid& fixture, const Simulation& stock);

/// What a front end knows about a job beyond its set-up.
struct StartHints {
    ToolShape narrowest_tool{}; ///< If it is given, the default pitch is chosen for this tool and not for the job's.
    Box added_bounds{};         ///< The space in which material may be added, besides where the job adds it.
    bool slow_graphics = false; ///< True if OpenGL renders in software, which makes the CPU's default grid coarser.
};

/// Returns a simulation of the job's uncut stock. Every front end calls this, so all choose the same pitch. It prepares
/// each of the job's tools, so a tool that does not suit the pitch is refused now. Throws InputError or ResourceError.
std::unique_ptr<Simulation> start_job(const LoadedJob& job, std::unique_ptr<Stream> stream, Warnings& warnings,
                                      const StartHints& hints = {});

/// Makes each tool of the operations ready. Throws InputError for one that does not suit the simulation's pitch.
void prepare_tools(Simulation& simulation, std::span<const LoadedOperation> operations);

/// Voxelizes the stock, or loads one that was saved. In both cases the lattice includes `resolution.added_bounds`.
std::unique_ptr<Simulation> start_simulation(std::unique_ptr<Stream> stream, const Body& stock,
                                             const Resolution& resolution);

} // namespace dexcut
