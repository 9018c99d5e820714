// The kernel that writes the surface of blocks as separate triangles with a normal at each corner. `Contourer::survey`
// must have counted the blocks first.
#pragma once

#include "surface/contour/contour_kernels.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace dexcut {

/// It has the layout of the public `SurfaceVertex`.
struct alignas(8) ShadedVertex {
    Float3 position;
    Float3 normal;
};

/// Maps lattice steps to the coordinates that are written.
struct VertexFrame {
    Float3 origin;
    std::array<Float3, 3> axes; ///< The lattice's axes.
    float step;

    DEXCUT_HD Float3 turned(Float3 way) const { return axes[0] * way.x + axes[1] * way.y + axes[2] * way.z; }
    DEXCUT_HD ShadedVertex operator()(Int3 steps, std::uint32_t normal) const {
        return {origin + turned(steps.as<float>() * step), turned(unit_normal(normal))};
    }
};

struct ShadedKernel {
    static constexpr KernelTraits traits{.name = "shaded",
                                         .purpose = "Writes each block's surface as triangles with normals",
                                         .shape = KernelShape::warps,
                                         .default_block_size = 64};

    GroupList groups;
    const CellPlan* plans;
    const std::uint32_t* starts; ///< The number of each block's first triangle.
    std::uint32_t blocks;        ///< Only so many blocks, from the first, are written.
    VertexFrame frame;
    ShadedVertex* vertices;

    DEXCUT_HD std::size_t size() const { return groups.count; }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        const Group group = groups[item];
        warp.each_of(group.block < blocks ? group.lanes : 0, [&](int lane) {
            const GroupCell cell = groups.cell(group, lane);
            const CellPlan plan = plans[item * warp_lanes + lane];
            ShadedVertex* out =
                vertices + 3 * (std::size_t{starts[group.block]} + groups.starts[item].triangles + plan.triangles);
            if (plan.loop.size() != 0) {
                write_plain(cell, plan.loop, out);
            } else {
                write_any(cell, out);
            }
        });
    }

  private:
    DEXCUT_HD void write_plain(const GroupCell& cell, PlainLoop loop, ShadedVertex* out) const {
        ShadedVertex first{};
        ShadedVertex last{};
        DEXCUT_NO_UNROLL
        for (int i = 0; i < loop.size(); ++i) {
            const EdgeCrossing crossing =
                edge_crossings(groups.list.stock, cell.cell, cell.corners, loop.edge(i)).first;
            const ShadedVertex next =
                frame(cell.cell.corner() + place_on_edge(cell.cell, loop.edge(i), crossing.offset), crossing.normal);
            if (i >= 2) {
                *out++ = first;
                *out++ = last;
                *out++ = next;
            }
            first = i == 0 ? next : first;
            last = next;
        }
    }

    DEXCUT_HD void write_any(const GroupCell& cell, ShadedVertex* out) const {
        CellContour contour;
        groups.contour(cell, contour);
        const CellOutline& outline = contour.outline();
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 3 * contour.size(); ++i) {
            const CellTriangle triangle = contour[i / 3];
            out[i] = frame(cell.cell.corner() + outline.place(triangle.slots[i % 3]),
                           outline.normal(triangle.source_at(i % 3)));
        }
    }
};

} // namespace dexcut
