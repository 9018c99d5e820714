// The bar that plays the job, and shows its operations, its tool changes and its findings along its time.
#pragma once

#include "app/viewer/job_clock.hpp"
#include "app/viewer/workspace.hpp"

namespace dexcut::app {

/// Draws into the current ImGui window. The job must have moves, and `clock` must follow it.
void transport_bar(Workspace& workspace, const JobClock& clock);

} // namespace dexcut::app
