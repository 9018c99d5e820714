// The slow part of an edit: loading the scene, and making a simulation of the part as the shown operation finds it.
// These functions may run on any thread.
#pragma once

#include "app/viewer/edits.hpp"
#include "job/inspector.hpp"

#include <memory>

namespace dexcut::app {

/// An edit that is ready for `Session::adopt`.
struct Prepared {
    Edit::Effect effect; ///< It may be more than the edit expected.
    Scene scene;
    Warnings warnings;
    std::shared_ptr<Simulation> simulation; ///< The new simulation, or null if the edit keeps the old one.
    double voxelize_ms = 0;
    double raw_volume = 0; ///< The stock's volume before the first operation.
    /// This checks the program while the new simulation cuts it. It is null unless that is the job's only operation.
    std::shared_ptr<Inspector> inspector{};
    std::size_t unchanged_moves = 0; ///< For `Effect::moves`, the number of moves that are as they were.
    std::optional<Place> goal{};
    bool keeps_pose = false;
};

Prepared prepare(Scene scene, const Edit& edit, const Progress& progress = {});

/// Makes a new simulation of the part at the start of the operation that is shown, with no inspector.
Prepared voxelize(Scene scene, Warnings warnings = {}, const Progress& progress = {});

/// Makes a new simulation of the job's raw stock, at the same pitch as `voxelize` chooses.
std::unique_ptr<Simulation> voxelize_raw(const Scene& scene, Warnings& warnings);

} // namespace dexcut::app
