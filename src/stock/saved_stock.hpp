// A stock stored as whole rays in host memory, without bricks, pages or pools. This is what a .dexcut file holds.
#pragma once

#include "base/rigid_motion.hpp"
#include "stock/grid.hpp"
#include "stock/ray.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace dexcut {

/// The rays of one field, numbered with u varying fastest. The ends of each ray are paired and strictly ascending. In a
/// file, their `move` is 0 or `earlier_cut`.
struct SavedField {
    static constexpr std::size_t most_ends = std::numeric_limits<std::uint32_t>::max();

    std::vector<std::uint32_t> starts; ///< The index in `ends` at which each ray starts, followed by the total.
    std::vector<End> ends;

    std::span<const End> ray(std::size_t number) const {
        return std::span(ends).subspan(starts[number], starts[number + 1] - starts[number]);
    }

    friend bool operator==(const SavedField&, const SavedField&) = default;
};

/// The members that Lattice also has mean the same as they do there.
struct SavedStock {
    std::string name; ///< The name used in messages.
    Box bounds;
    double pitch = 0;
    Mat3 axes;
    Double3 origin;
    Int3 rays;
    int first_axis = 0;
    std::array<SavedField, 3> fields; ///< Indexed by axis. Only those from `first_axis` on are used.

    std::size_t ray_count(int axis) const {
        return static_cast<std::size_t>(rays[u_axis(axis)]) * static_cast<std::size_t>(rays[v_axis(axis)]);
    }

    std::size_t end_count() const { return fields[0].ends.size() + fields[1].ends.size() + fields[2].ends.size(); }

    /// Returns the greatest depth that an end may have. Rounding may put the far face two steps past the last cell.
    int deepest(int axis) const { return rays[axis] * steps_per_cell + 2; }
};

/// Turns and moves a stock. No end is rounded, so the rays are slanted unless the turns are quarters.
SavedStock placed(const SavedStock& stock, const RigidMotion& motion);

/// A box of cells, which may extend beyond the lattice.
struct CellRange {
    Int3 first;
    Int3 count;
};

/// Returns a range that includes all cells of a lattice of `rays`, and that holds `added_bounds` with half a cell to
/// spare. Throws InputError if a side would have too many rays.
CellRange cells_to_hold(const Mat3& axes, Double3 origin, double pitch, Int3 rays, const Box& added_bounds);

/// Returns the stock with enough extra cells that material can be added anywhere in `added_bounds`. No end moves.
/// Throws InputError if there would be too many rays, and ResourceError if more than `free_bytes` would be needed.
SavedStock grown(const SavedStock& stock, const Box& added_bounds, std::size_t free_bytes);
/// Returns the stock without the cells that lie clear of `bounds`. All of the material must be within `bounds`.
SavedStock trimmed(const SavedStock& stock, const Box& bounds);

} // namespace dexcut
