// A closed mesh in device memory, with buffers for its vertices as they are placed on the lattice.
#pragma once

#include "compute/buffer.hpp"
#include "cut/mesh_sweep/transform_kernel.hpp"
#include "geometry/mesh.hpp"

#include <array>
#include <optional>
#include <span>

namespace dexcut {

struct PlacedMesh {
    SweptMesh mesh;
    double longest_side; ///< A bound, in steps, on the longest side of any face of the swept surface.
};

/// How a mesh moves between two placements.
struct MeshStep {
    Motion motion;
    bool shifts;         ///< Whether no vertex needs clamping, so that the offsets can be added as vertices are read.
    bool small_volumes;  ///< See `SweptMesh::small_volumes`.
    double longest_side; ///< See `PlacedMesh::longest_side`.
    Float3 heading;      ///< See `SweptMesh::heading`. It is zero if the mesh's normal cones do not apply.
};

class ResidentMesh {
  public:
    /// A mesh without `edges` cannot be swept, and can only be used at rest. `step` is the length of a lattice step in
    /// the mesh's units.
    ResidentMesh(Stream& stream, const Mesh& mesh, std::span<const Edge> edges, double step);

    double longest_edge() const { return longest_edge_; }

    const Box& bounds() const { return bounds_; }
    std::size_t vertex_count() const { return vertices_.size(); }
    /// Returns the number of triangles and edges, which is the work of classifying the mesh for one step.
    std::size_t part_count() const { return triangles_.size() + edges_.size(); }

    MeshStep step_between(const LatticePlacement& start, const LatticePlacement& end) const;

    /// Returns the mesh with no poses and no motion, for a caller that sets those.
    SweptMesh unplaced() const;
    /// Writes a copy of the vertices for each of `count` placements, which are in device memory.
    void transform(const LatticePlacement* placements, std::size_t count, PlacedVertex* placed) const;

    /// Places the mesh at both poses. The result is valid until the next call. Vertices are cached after rotation but
    /// before translation, so a translation transforms none, and a turn that continues from the last pose transforms
    /// them only once.
    PlacedMesh place(const LatticePlacement& start, const LatticePlacement& end);
    /// Drops the cached vertices, so that the next call transforms them all.
    void forget() { held_ = {}; }

  private:
    /// Returns the copy of the vertices that has this placement. If there is none, it overwrites a copy that does not
    /// have the placement `keep`.
    const PlacedVertex* placed(const LatticePlacement& placement, const LatticePlacement& keep);

    Stream* stream_;
    Box bounds_;
    double longest_edge_;
    Buffer<Double3> vertices_;
    Buffer<Face> triangles_;
    Buffer<WingedEdge> edges_;
    Buffer<NormalCone> cones_;
    std::array<Buffer<PlacedVertex>, 2> placed_;
    std::array<std::optional<LatticePlacement>, 2> held_;
};

} // namespace dexcut
