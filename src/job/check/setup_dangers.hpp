// Finds the signs that a job's stock, fixtures or target are not where, or not the size, that the user means.
#pragma once

#include "job/check/inspection.hpp"
#include "verify/exact_scene.hpp"

namespace dexcut {

/// Adds a danger for a program that never touches the stock, and for each body whose scale is in doubt.
void check_setup(const CutJob& job, std::size_t operation, const ExactScene& scene, Inspection& inspection);

/// Warns of a target that is far smaller than the stock, or reaches outside it.
void advise_on_target(const References& references, const Lattice& lattice, Warnings& warnings);

} // namespace dexcut
