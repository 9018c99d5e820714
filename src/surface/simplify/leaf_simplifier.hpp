// Launches the kernels that simplify patches where they were made, and brings the results to the host.
#pragma once

#include "base/large_array.hpp"
#include "surface/contour/contourer.hpp"
#include "surface/simplify/leaf_kernels.hpp"
#include "surface/simplify/simplifier.hpp"

#include <span>
#include <vector>

namespace dexcut {

/// Patches in host memory, most of which have been simplified.
struct SimplifiedLeaves {
    std::vector<simplification::Leaf> leaves;
    LargeArray<simplification::Workspace::Row> records;

    /// The result points into `records`.
    SurfacePatch patch(std::size_t number);
};

class LeafSimplifier {
  public:
    /// The number of patches that keeps a GPU busy, and that fits in the working memory.
    static constexpr std::size_t batch = 4096;

    explicit LeafSimplifier(Stream& stream) : stream_(stream) {}

    /// `blocks` has one for each patch, and `tolerance` is in steps and above 0. A patch is left as it is if it is
    /// large, or if the working memory is used up. The Simplifier gives the same mesh in either case.
    void run(const ResidentPatches& patches, std::span<const Block> blocks, double tolerance, SimplifiedLeaves& result);

  private:
    Stream& stream_;
    Buffer<simplification::Leaf> leaves_;
    Buffer<simplification::Workspace::Row> memory_;
    Buffer<simplification::Workspace::Row> records_;
};

} // namespace dexcut
