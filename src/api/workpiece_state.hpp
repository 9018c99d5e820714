// What a Workpiece holds.
#pragma once

#include "api/boundary.hpp"
#include "dexcut/workpiece.hpp"
#include "simulation/simulation.hpp"
#include "surface/live/surface_caster.hpp"
#include "surface/live/surface_feed.hpp"

#include <memory>
#include <optional>

namespace dexcut {

struct Workpiece::State {
    explicit State(const Job& job);

    const LoadedStock& stock() const { return first_job.contents().job.stock; }
    int threads() const { return first_job.setup().compute.threads; }
    /// Returns the raw stock in the coordinates that the last job has left.
    const Body& placed_stock();

    void mount(const ToolSpec& spec);
    /// Throws InputError if no tool is mounted.
    const ToolShape& mounted_tool() const;
    /// Loads and cuts one operation. The mounted tool is its default tool.
    void cut(const Operation& operation, const Setup& tool_settings = {});
    Mesh surface(std::optional<double> max_error) const;
    SurfaceFeed& surface_feed() { return feed ? *feed : feed.emplace(simulation->stream(), simulation->stock()); }

    Job first_job;
    InputFiles inputs; ///< Each workpiece protects only the files that it or its jobs have read.
    Warnings start_warnings;
    Warnings untaken;
    double voxelize_ms = 0;
    std::shared_ptr<Simulation> simulation; ///< A VertexBuffer keeps its stream alive.
    std::optional<ToolEntry> tool;
    RigidMotion placement; ///< The simulation's placement when `placed` was made.
    Body placed;
    // These refer to the stock, so they are made on first use and dropped before the part is re-clamped.
    std::optional<SurfaceCaster> caster;
    std::optional<SurfaceFeed> feed;
};

} // namespace dexcut
