// Points of a surface with their normals, and the search for the nearest that faces the same way.
#pragma once

#include "geometry/mesh.hpp"
#include "stock/stock.hpp"

#include <unordered_map>
#include <vector>

namespace dexcut {

struct SurfaceSample {
    Double3 point;
    Double3 normal;
};

using SurfaceSamples = std::vector<SurfaceSample>;

/// Returns `count` samples that are spread evenly over the mesh's area.
SurfaceSamples samples_of(const Mesh& mesh, std::size_t count);

/// Returns the ends of some tens of thousands of rays, and sets `spacing` to the distance between those rays.
SurfaceSamples samples_of(const Stock& stock, double& spacing);

/// Returns a number that is the same for normals within about 7 degrees of one direction, such as an axis.
int direction_bin(Double3 normal);

/// Keeps one sample for each direction in each cell of this size.
SurfaceSamples thinned(const SurfaceSamples& samples, double cell);

/// Keeps at most `most` samples of each direction, so that the edge of a plate counts as much as its face.
SurfaceSamples balanced(const SurfaceSamples& samples, std::size_t most);

class NearestSample {
  public:
    NearestSample(const SurfaceSamples& samples, double reach);

    double reach() const { return reach_; }
    /// Returns the nearest sample within the reach whose normal is like that of `other`, or null.
    const SurfaceSample* to(const SurfaceSample& other) const;

  private:
    double reach_;
    std::unordered_map<std::uint64_t, SurfaceSamples> cells_;
};

} // namespace dexcut
