// Estimates the memory that a stock needs, before any is allocated.
#pragma once

#include "engine/lattice.hpp"

#include <cstddef>

namespace dexcut {

struct Budget {
    std::size_t pages;           ///< Likely to hold the stock as it is voxelized.
    std::size_t scratch_columns; ///< The most that one pass may work on.
};

/// Scratch grows with the stock, so that a tool of a given size takes as few passes at any pitch.
double scratch_columns(double pages);

/// Throws ResourceError, naming the finest pitch that fits, if the stock needs more than `free_bytes`.
Budget plan_memory(const Solid& stock, const Lattice& lattice, std::size_t free_bytes);

} // namespace dexcut
