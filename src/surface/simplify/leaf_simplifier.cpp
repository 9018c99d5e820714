#include "surface/simplify/leaf_simplifier.hpp"

#include <algorithm>
#include <bit>

namespace dexcut {

using simplification::Leaf;
using simplification::PieceView;
using simplification::Workspace;

SurfacePatch SimplifiedLeaves::patch(std::size_t number) {
    const Leaf& leaf = leaves[number];
    Workspace record(records.data() + leaf.first_row);
    if (leaf.is_simplified) {
        return {.block = leaf.block, .vertices = {}, .triangles = {}, .simplified = leaf.piece_in(record)};
    }
    return {leaf.block,
            {record.take<Int3>(leaf.vertices), leaf.vertices},
            {record.take<Face>(leaf.triangles), leaf.triangles}};
}

void LeafSimplifier::run(const ResidentPatches& patches, std::span<const Block> blocks, double tolerance,
                         SimplifiedLeaves& result) {
    // A launch lasts as long as its largest patch takes.
    constexpr std::uint32_t most_triangles = 2048;
    constexpr std::size_t most_bytes = std::size_t{384} << 20U;
    const std::size_t most_rows =
        memory_.size() > 0 ? memory_.size()
                           : std::min(most_bytes, stream_.device().free_bytes() / 4) / sizeof(Workspace::Row);
    std::vector<Leaf>& leaves = result.leaves;
    leaves.clear();
    std::size_t rows = 0;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const MeshCounts from = patches.starts[i];
        const MeshCounts to = patches.starts[i + 1];
        Leaf leaf{blocks[i].index,
                  from.vertices,
                  from.triangles,
                  to.vertices - from.vertices,
                  to.triangles - from.triangles,
                  true,
                  {},
                  rows};
        const std::size_t needed = leaf.record_rows() + PieceView::work_rows(leaf.vertices, leaf.triangles);
        leaf.is_simplified = leaf.triangles > 0 && leaf.triangles <= most_triangles && rows + needed <= most_rows;
        rows += leaf.is_simplified ? needed : 0;
        leaves.push_back(leaf);
    }
    // A batch that is not full is the last, so no other will need more.
    memory_.ensure_capacity(stream_, blocks.size() < batch ? rows : most_rows);
    leaves_.assign(stream_, leaves);
    stream_.launch(SimplifyKernel{patches.vertices.data(), patches.triangles.data(), leaves_.data(), leaves.size(),
                                  memory_.data(), tolerance});
    leaves_.download_to(leaves);

    rows = 0;
    for (Leaf& leaf : leaves) {
        leaf.first_row = rows;
        rows += leaf.record_rows();
    }
    leaves_.upload(leaves);
    records_.grow_to(stream_, rows);
    stream_.launch(CompactKernel{patches.vertices.data(), patches.triangles.data(), leaves_.data(), leaves.size(),
                                 records_.data()});
    result.records.clear();
    result.records.reserve(std::bit_ceil(rows));
    result.records.resize(rows);
    records_.download_to(result.records);
}

} // namespace dexcut
