// All that a simulation is to cut: a program, a path, or nothing.
#pragma once

#include "app/machining.hpp"
#include "app/progress.hpp"

#include <span>

namespace dexcut::app {

struct Course {
    const Machining* machining = nullptr;
    std::span<const Waypoint> path; ///< Where there is no program.
    ToolShape tool;                 ///< The path's.

    std::size_t moves() const { return machining != nullptr ? machining->loaded.stop : path.size(); }
    const gcode::Program* program() const { return machining != nullptr ? &machining->path.program() : nullptr; }
    /// The start of the line that makes a move; empty for a path, or for no move of the program.
    std::string block_text(std::size_t move) const;
};

/// With no `progress` the batches are as large as they can be.
void cut_course(Simulation& simulation, const Course& course, const Progress& progress);

} // namespace dexcut::app
