// Builds the tree of boxes over a batch's runs (see cut/cutter_sweep/segment_tree.hpp), and keeps it on the device.
#pragma once

#include "compute/buffer.hpp"
#include "cut/cutter_sweep/batch.hpp"

namespace dexcut {

/// The runs from `first` up to `past`.
struct RunRange {
    std::size_t first;
    std::size_t past;
};

/// Divides a batch's runs into consecutive ranges, in each of which at most about `most` runs lie over any one brick.
/// That limits how long a single tile can keep a launch running. `size` is the lattice's, in steps.
std::vector<RunRange> divide_by_density(const Batch& batch, Int3 size, int most);

class BoundsTree {
  public:
    /// Builds the tree in which only the runs of `range` can be found, and returns the bounds of them all. `levels`
    /// receives the device's address of each level, or null if all the runs are `nowhere`.
    Region build(Stream& stream, std::span<const Region> runs, RunRange range,
                 std::array<const Region*, tree_levels>& levels);

  private:
    LargeArray<Region> boxes_; ///< One level after another.
    Buffer<Region> resident_;
};

} // namespace dexcut
