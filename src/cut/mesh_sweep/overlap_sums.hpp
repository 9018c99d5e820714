// Turns the sums of the contact kernel into an overlap.
#pragma once

#include "cut/mesh_sweep/contact_kernel.hpp"
#include "cut/overlap.hpp"
#include "stock/lattice.hpp"

namespace dexcut {

/// Returns the least `moment_shift` at which no solid within `bounds`, which are in steps, makes a sum overflow.
int moment_shift_for(const Lattice& lattice, const Box& bounds);

Overlap overlap_of(const std::array<OverlapSums, 3>& fields, const Lattice& lattice, int moment_shift);

} // namespace dexcut
