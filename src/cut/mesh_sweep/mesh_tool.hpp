// A mesh tool, prepared for one lattice. It divides each move into steps that are small enough to be swept accurately.
// These are steps of the motion, not the lattice's unit of length.
#pragma once

#include "base/pose.hpp"
#include "cut/mesh_sweep/sweeper.hpp"
#include "geometry/solid.hpp"

#include <cstdint>
#include <memory>
#include <optional>

namespace dexcut {

class MeshTool {
  public:
    /// Throws InputError if the tool is far too large for the pitch.
    MeshTool(Stream& stream, const Lattice& lattice, std::shared_ptr<const Solid> solid);

    /// Removes or fills the volume that the tool passes through between two poses, including the poses themselves. The
    /// last steps are left in the sweeper's queue.
    Work cut(Sweeper& sweeper, const Pose& from, const Pose& to, std::uint32_t move, BooleanOp operation);
    /// Returns the overlap of the first step between two poses that meets material. A pose by itself is one step.
    Overlap overlap(Sweeper& sweeper, const Pose& from, const Pose& to);

  private:
    /// Calls `visit(mesh, start, end)` for each step that may reach the lattice, until that returns false.
    template <class Visit> void each_step(const Pose& from, const Pose& to, Visit visit);

    std::optional<ResidentMesh> refined(double max_edge, std::size_t budget) const;
    ResidentMesh plain_shape() const;
    ResidentMesh& turning_shape();

    double chord_angle(double radius) const;
    double twist_angle(const ResidentMesh& shape) const;
    double radius_about(Double3 axis) const;
    double translation_steps(Double3 move) const;

    LatticePlacement placement(const Pose& pose) const;
    Box bounds(const LatticePlacement& start, const LatticePlacement& end) const;

    Stream& stream_;
    Lattice lattice_;
    std::shared_ptr<const Solid> solid_;
    double radius_; ///< The greatest distance of a vertex from the tip.
    ResidentMesh plain_;
    /// The same surface with shorter edges, which can turn further in one step. It is built when it is first needed.
    std::optional<ResidentMesh> fine_;
    bool tried_refining_ = false;
};

} // namespace dexcut
