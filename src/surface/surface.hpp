// Extracts the stock's surface, either as a closed, oriented, manifold mesh or as the points at the ends of its rays.
#pragma once

#include "base/large_array.hpp"
#include "surface/contour/contourer.hpp"
#include "surface/flat_kernel.hpp"
#include "surface/simplify/leaf_simplifier.hpp"

#include <functional>
#include <vector>

namespace dexcut {

/// The surface of some blocks, in host memory.
struct HostPatches {
    std::vector<Block> blocks;
    std::vector<BlockFace> faces;
    // The patches of the blocks whose faces are unknown are either in the next three members or in `simplified`.
    std::vector<MeshCounts> starts;
    LargeArray<Int3> vertices;
    LargeArray<Face> triangles;
    SimplifiedLeaves simplified;

    std::vector<SurfacePatch> patches();
};

/// Builds the surface one batch of blocks at a time, so that it need not all be in memory at once. The stock must not
/// change between `start` and the last batch.
class SurfaceReader {
  public:
    SurfaceReader(Stream& stream, const Stock& stock)
        : stream_(stream), stock_(stock), contourer_(stream, stock), leaves_(stream) {}

    /// The batches are for a Simplifier with this tolerance, in steps. If it is above 0, they give only the places of
    /// most flat squares, and a GPU has already simplified most other patches.
    void start(double tolerance);
    bool done() const { return next_ == blocks_.size(); }
    double progress() const { return done() ? 1 : static_cast<double>(next_) / static_cast<double>(blocks_.size()); }

    /// Builds the next batch in device memory.
    void make(ResidentPatches& patches) { make(patches, contourer_.batch()); }
    /// Builds the next batch and copies it to the host. It has the triangles of at most `most` blocks, and reuses the
    /// memory that `patches` has.
    void read(HostPatches& patches, std::size_t most = ~std::size_t{0});

  private:
    /// Returns the blocks of the patches.
    std::vector<Block> make(ResidentPatches& patches, std::size_t most);

    Stream& stream_;
    const Stock& stock_;
    Contourer contourer_;
    LeafSimplifier leaves_;
    double tolerance_ = 0;
    ResidentPatches resident_;
    std::vector<Block> blocks_;
    std::vector<BlockFace> faces_; ///< One for each block.
    std::size_t next_ = 0;
};

Mesh in_world(LatticeMesh mesh, const Lattice& lattice);

inline double default_simplify(const Lattice& lattice) { return lattice.pitch / 50; }

/// Returns the surface, simplified to within `simplify` millimetres. It uses `threads` host threads, or one for each
/// core if that is 0.
Mesh extract_surface(Stream& stream, const Stock& stock, double simplify, int threads = 0,
                     const std::function<void(double done)>& progress = {});

struct SurfacePoints {
    std::vector<Double3> places;
    std::vector<Float3> normals;
};

/// Returns the ends of the Z field's rays in world coordinates, except for those of slivers.
SurfacePoints surface_points(const Stock& stock);

} // namespace dexcut
