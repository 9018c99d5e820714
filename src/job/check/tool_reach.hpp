// Finds where a tool whose length is not described goes further than any likely tool of its size could.
#pragma once

#include "job/check/inspection.hpp"
#include "verify/exact_scene.hpp"

namespace dexcut {

// These add at most one danger for each tool.

void check_cutter_reach(const Machining& machining, const NumberedPath& path, const ExactScene& scene,
                        std::vector<Danger>& dangers);
/// This reads the simulation's stock, which must be as the program has left it.
void check_mesh_reach(const Machining& machining, std::size_t first_move, const Simulation& simulation,
                      std::vector<Danger>& dangers);

} // namespace dexcut
