// Joins the patches of a closed surface into one mesh, and simplifies it within a guaranteed distance.
#pragma once

#include "base/vec.hpp"
#include "geometry/face.hpp"
#include "surface/simplify/piece_view.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace dexcut {

/// A flat square stands for a flat, axis-aligned part of the surface that spans a whole cube of the octree, so that its
/// triangles need not be stored. Its border has a vertex on every lattice line.
struct FlatSquare {
    int axis;
    bool faces_up; ///< Whether it faces toward greater coordinates.
    int cells;     ///< The number of cells along a side.
    Int3 corner;   ///< The corner with the lowest coordinates.
};

/// A patch is the part of a closed, oriented, manifold surface that lies in one block (see surface/contour/block.hpp).
/// Each vertex on a patch's boundary also appears in the neighbouring patches at the same position, and no other
/// boundary vertex has that position.
struct SurfacePatch {
    Int3 block;
    std::span<const Int3> vertices;     ///< In steps from the lattice's corner.
    std::span<const Face> triangles;    ///< Their indices refer to this patch's `vertices`.
    std::optional<FlatSquare> square{}; ///< It may stand for the triangles, unless the tolerance is 0.
    /// It may stand for them too, if they have been simplified to the same tolerance already.
    std::optional<simplification::PieceView> simplified{};
};

struct LatticeMesh {
    std::vector<Int3> vertices;
    std::vector<Face> triangles;
};

/// The result is closed, oriented and manifold, and has the same shells and handles as the input. It depends neither on
/// the number of threads nor on how the patches are divided among calls.
class Simplifier {
  public:
    /// No point of the input or the result will be more than `tolerance` steps from the other surface. A tolerance of 0
    /// keeps every triangle. If `threads` is 0, there is one for each core.
    Simplifier(double tolerance, int threads);
    Simplifier(const Simplifier&) = delete;
    Simplifier& operator=(const Simplifier&) = delete;
    ~Simplifier();

    /// Patches must come in the Morton order of their blocks, with X in the lowest bit. They need not outlive the call.
    void add(std::span<const SurfacePatch> patches);
    /// Nothing may be added afterwards.
    LatticeMesh finish();

  private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace dexcut
