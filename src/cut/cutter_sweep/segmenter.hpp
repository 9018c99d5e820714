// Divides a cutter's moves into sweep segments, and drops the parts that cannot reach the lattice. All coordinates are
// in the lattice's axes and steps.
#pragma once

#include "base/pose.hpp"
#include "cut/cutter_sweep/carver.hpp"
#include "cut/reach.hpp"
#include "cut/tips.hpp"

#include <memory>

namespace dexcut {

/// The furthest, in pitches, that any part of a tilting tool within the lattice may be from its true position.
constexpr double tilt_error = 0.2;

/// Two cylinders that enclose a whole tool, whether or not its shank and holder are checked.
struct ToolEnvelope {
    double radius = 0; ///< The radius of the flutes.
    double height = 0;
    double wide_radius = 0; ///< The radius of everything above `wide_from`, if that is wider than the flutes.
    double wide_from = 0;
    /// The height of the point that follows its path exactly while the tool tilts, such as a ball's centre.
    double anchor = 0;

    static ToolEnvelope of(const Cutter& cutter, double step);
};

/// Returns the tool's axis at this rotation. An axis that is within rounding of a lattice axis is snapped to it.
Double3 axis_of(const Rotation& rotation);

/// Queues an upright move from each tip to the next, with move numbers from `first_move` on. A tip's lattice
/// coordinates are its offset from the lattice's origin multiplied by `scale`.
void add_upright_moves(Carver& carver, const Lattice& lattice, const std::shared_ptr<const Pieces>& tool,
                       const Tips& tips, double scale, std::uint32_t first_move);

/// Appends the segments of one move to a list.
class Segmenter {
  public:
    Segmenter(std::vector<NewSegment>& segments, const Lattice& lattice, const Pieces& tool, std::uint32_t move)
        : segments_(segments), box_{{}, lattice.rays.as<double>() * steps_per_cell}, tool_(tool), move_(move) {}

    /// Adds a move in which the tool's axis stays constant.
    void add_straight(Double3 from, Double3 to, Double3 axis) const;

    /// Adds a tilting move as straight segments, each with the axis that the tool has at the segment's middle. Only the
    /// fraction `part` of the move is added.
    void add_tilting(const Pose& from, const Pose& to, const ToolEnvelope& silhouette, Fractions part) const;

    /// Returns whether a move is short, and lies within the lattice or on its faces, so that it needs no clipping or
    /// splitting. Nearly all moves of a long program do.
    bool is_plain(Double3 from, Double3 to) const {
        return smallest(lowest(lowest(from, to), box_.high - highest(from, to))) > -2 &&
               largest(absolute(to - from)) < max_segment_steps;
    }

  private:
    void add_clipped(Double3 from, Double3 to, Double3 axis) const;
    void add_segments(Double3 from, Double3 to, Double3 axis) const;
    void add_segment(Int3 from, Int3 to, Double3 axis) const;

    std::vector<NewSegment>& segments_;
    Box box_;
    const Pieces& tool_;
    std::uint32_t move_;
};

} // namespace dexcut
