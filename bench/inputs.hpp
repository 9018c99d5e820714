// The fixed inputs of the benchmarks (docs/performance.md).
#pragma once

#include "base/pose.hpp"
#include "geometry/mesh.hpp"
#include "toolpath/program.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut::bench {

constexpr Box block{{0, 0, -50}, {100, 100, 0}};
constexpr int drag_steps = 100;

/// Returns a tilted, lobed ring that is 20 mm across, with `n` segments around it.
Mesh make_ring(std::uint32_t n);
constexpr std::size_t ring_triangles(std::size_t n) { return 2 * n * (n / 5); }

/// Returns the tool's pose after `step` steps of the drag.
Pose drag_pose(int step);

constexpr int logged_poses = 20'000;
/// Returns a pose on a rising spiral inside the block. Each is 0.05 mm and 0.05 degrees from the one before.
Pose logged_pose(int step);

/// Returns a program whose feeds zigzag over the block's top, following a wavy surface.
nc::Program make_relief(int rows, int columns);

/// Returns the part of the block that lies under the surface of `make_relief`. Its top has 2 n^2 triangles.
Mesh make_relief_part(std::uint32_t n);

constexpr double rod_radius = 25;

// Each of the next two programs cuts 2 mm deep, in 200,000 moves of 0.1 mm along the linear axes and 0.1 degrees about
// each rotary axis.

/// Returns a program that goes back and forth along a rod on X, from 0 to 100, while A keeps turning.
nc::Program make_rotary_passes();
/// Returns a program of 200 rows over the block, with the tip's path interpolated on the part, while A rocks between
/// -30 and 30 degrees and C keeps turning.
nc::Program make_leaning_passes();

} // namespace dexcut::bench
