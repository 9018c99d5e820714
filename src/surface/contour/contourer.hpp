// Launches the kernels that contour blocks of the stock into triangles, and owns their working memory.
#pragma once

#include "stock/stock.hpp"
#include "surface/contour/contour_kernels.hpp"

#include <span>
#include <vector>

namespace dexcut {

/// The surface of some blocks in device memory, with one patch for each block (see surface/simplify/simplifier.hpp).
struct ResidentPatches {
    std::vector<MeshCounts> starts; ///< Each block's offsets in the two arrays, followed by the totals.
    Buffer<Int3> vertices;
    Buffer<Face> triangles;
};

class Contourer {
  public:
    Contourer(Stream& stream, const Stock& stock) : stream_(stream), stock_(stock) {}

    /// Returns how many blocks should be passed at once to keep the device busy.
    std::size_t batch() const { return stream_.kind() == BackendKind::cuda ? 32768 : 2048; }

    /// Contours the blocks into `patches`, reusing the memory that it already has.
    void mesh(std::span<const Block> blocks, ResidentPatches& patches);

    /// Counts the vertices and triangles of each block's surface.
    std::vector<MeshCounts> survey(std::span<const Block> blocks);
    // These return the results of the last survey, for a kernel that writes the surface. They are valid until the stock
    // changes.
    const GroupList& groups() const { return groups_; }
    CellPlan* plans() const { return plans_.data(); }

  private:
    void find_cells(std::span<const Block> blocks);
    std::vector<MeshCounts> count_mesh(const CellRecords& records);
    CellRecords records() const;
    std::vector<MeshCounts> survey_with_records(std::span<const Block> blocks);

    Stream& stream_;
    const Stock& stock_;
    GroupList groups_{};
    Buffer<Block> blocks_;
    Buffer<BlockCells> cells_;
    Buffer<std::uint32_t> firsts_;
    Buffer<MeshCounts> group_starts_;
    Buffer<CellPlan> plans_;
    Buffer<MeshCounts> counts_;
    Buffer<std::uint32_t> records_;
    Buffer<Counter> record_rows_;
};

} // namespace dexcut
