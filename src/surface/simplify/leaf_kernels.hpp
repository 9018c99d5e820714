// The kernels that simplify the leaves of the simplifier's octree, which are two thirds of its work. One warp takes
// each patch, and gives the same result as the host would.
#pragma once

#include "compute/kernel.hpp"
#include "surface/simplify/collapse.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut::simplification {

/// A patch on its way through the kernels.
struct Leaf {
    Int3 block;
    std::uint32_t first_vertex; ///< This and `first_triangle` are offsets in the arrays of the patches.
    std::uint32_t first_triangle;
    std::uint32_t vertices; ///< This and `triangles` shrink when the patch is simplified.
    std::uint32_t triangles;
    bool is_simplified;    ///< The host sets it to ask for that, and the kernel may clear it.
    PieceView piece;       ///< The arrays in working memory, if it is simplified.
    std::size_t first_row; ///< The start of its working memory, and later that of its record.

    /// Takes the arrays of a piece of the leaf's size.
    DEXCUT_HD PieceView piece_in(Workspace& memory) const {
        return {vertices,
                triangles,
                memory.take<PieceVertex>(vertices),
                memory.take<Face>(triangles),
                memory.take<Quadric>(vertices),
                memory.take<Drift>(triangles)};
    }

    /// A leaf's record holds the arrays of its piece or, if it is not simplified, its vertices and then its triangles.
    DEXCUT_HD std::size_t record_rows() const {
        const std::size_t faces = Workspace::rows_for<Face>(triangles);
        return is_simplified ? faces + Workspace::rows_for<PieceVertex>(vertices) +
                                   Workspace::rows_for<Quadric>(vertices) + Workspace::rows_for<Drift>(triangles)
                             : faces + Workspace::rows_for<Int3>(vertices);
    }
};

} // namespace dexcut::simplification

namespace dexcut {

struct SimplifyKernel {
    static constexpr KernelTraits traits{.name = "simplify",
                                         .purpose = "Simplifies the surface within each block",
                                         .shape = KernelShape::warps,
                                         .default_block_size = 64};

    const Int3* vertices;
    const Face* triangles;
    simplification::Leaf* leaves;
    std::size_t count;
    simplification::Workspace::Row* memory;
    double tolerance;

    DEXCUT_HD std::size_t size() const { return count; }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        using namespace simplification;
        Leaf leaf = leaves[item];
        leaf.is_simplified = leaf.is_simplified && !may_be_flat_square(warp, leaf);
        if (leaf.is_simplified) {
            Workspace work(memory + leaf.first_row);
            leaf.piece = leaf.piece_in(work);
            warp.once(
                [&] { leaf.piece.start(vertices + leaf.first_vertex, triangles + leaf.first_triangle, tolerance); });
            collapse_edges<leaf_valence, true>(leaf.piece, cube_box(leaf.block, brick_steps), tolerance, work, warp);
            warp.once([&] {
                leaf.piece.drop_removed();
                leaf.piece.drop_unused(work);
                leaf.vertices = leaf.piece.vertex_count;
                leaf.triangles = leaf.piece.triangle_count;
            });
        }
        warp.once([&] { leaves[item] = leaf; });
    }

  private:
    /// The host recognises flat squares, and needs their triangles as they are.
    template <class Warp> DEXCUT_HD bool may_be_flat_square(Warp warp, const simplification::Leaf& leaf) const {
        const Int3* const places = vertices + leaf.first_vertex;
        std::uint32_t varying = 0;
        warp.each([&](int lane) {
            for (auto i = static_cast<std::uint32_t>(lane); i < leaf.vertices; i += warp_lanes) {
                const Int3 offset = places[i] - places[0];
                varying |= (offset.x != 0 ? 1U : 0U) | (offset.y != 0 ? 2U : 0U) | (offset.z != 0 ? 4U : 0U);
            }
        });
        return warp.bit_or(varying) != 7 && leaf.triangles == 2 * tile_rays;
    }
};

/// Writes the leaves' records side by side, to be copied to the host.
struct CompactKernel {
    static constexpr KernelTraits traits{.name = "compact",
                                         .purpose = "Collects the simplified surface of each block",
                                         .shape = KernelShape::warps,
                                         .default_block_size = 128};

    const Int3* vertices;
    const Face* triangles;
    const simplification::Leaf* leaves;
    std::size_t count;
    simplification::Workspace::Row* records;

    DEXCUT_HD std::size_t size() const { return count; }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        const simplification::Leaf leaf = leaves[item];
        simplification::Workspace record(records + leaf.first_row);
        if (leaf.is_simplified) {
            const simplification::PieceView copied = leaf.piece_in(record);
            copy(warp, leaf.piece.vertices, leaf.vertices, copied.vertices);
            copy(warp, leaf.piece.triangles, leaf.triangles, copied.triangles);
            copy(warp, leaf.piece.quadrics, leaf.vertices, copied.quadrics);
            copy(warp, leaf.piece.drifts, leaf.triangles, copied.drifts);
        } else {
            copy(warp, vertices + leaf.first_vertex, leaf.vertices, record.take<Int3>(leaf.vertices));
            copy(warp, triangles + leaf.first_triangle, leaf.triangles, record.take<Face>(leaf.triangles));
        }
    }

  private:
    template <class Warp, class T> static DEXCUT_HD void copy(Warp warp, const T* from, std::uint32_t items, T* to) {
        warp.each([&](int lane) {
            for (auto i = static_cast<std::uint32_t>(lane); i < items; i += warp_lanes) {
                to[i] = from[i];
            }
        });
    }
};

} // namespace dexcut
