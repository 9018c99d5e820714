// Extracts the stock's surface, either as a closed, oriented, manifold mesh or as the points at the ends of its rays.
#pragma once

#include "base/large_array.hpp"
#include "surface/contour/contourer.hpp"
#include "surface/flat_kernel.hpp"
#include "surface/simplify/simplifier.hpp"

#include <functional>
#include <vector>

namespace dexcut {

/// The surface of some blocks, in host memory.
struct HostPatches {
    std::vector<Block> blocks;
    std::vector<BlockFace> faces;
    std::vector<MeshCounts> starts; ///< For the blocks whose faces are unknown.
    LargeArray<Int3> vertices;
    LargeArray<Face> triangles;

    std::vector<SurfacePatch> patches() const;
};

/// Builds the surface one batch of blocks at a time, so that it need not all be in memory at once. The stock must not
/// change between `start` and the last batch.
class SurfaceReader {
  public:
    SurfaceReader(Stream& stream, const Stock& stock) : stream_(stream), stock_(stock), contourer_(stream, stock) {}

    /// If `skips_flats` is set, the batches have no triangles for most flat squares, and give only their places.
    void start(bool skips_flats);
    bool done() const { return next_ == blocks_.size(); }
    double progress() const { return done() ? 1 : static_cast<double>(next_) / static_cast<double>(blocks_.size()); }

    /// Builds the next batch in device memory.
    void make(ResidentPatches& patches) { make(patches, contourer_.batch()); }
    /// Builds the next batch and copies it to the host. It has the triangles of at most `most` blocks, and reuses the
    /// memory that `patches` has.
    void read(HostPatches& patches, std::size_t most = ~std::size_t{0});

  private:
    void make(ResidentPatches& patches, std::size_t most);

    Stream& stream_;
    const Stock& stock_;
    Contourer contourer_;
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
