// Says what a crossing carries besides its depth, and turns that into the normal and the move of a new end.
//
// In a single step, a crossing carries its normal, and all have the same move. On a path, it carries the code of its
// face, from which both are found for the few crossings that become ends.
#pragma once

#include "cut/mesh_sweep/crossings.hpp"
#include "cut/mesh_sweep/swept_mesh.hpp"
#include "geometry/normal.hpp"
#include "stock/ray.hpp"

namespace dexcut {

/// Returns what a crossing on a path carries, or turns that back into the code. Among crossings at one depth, the first
/// that enters and the last that leaves make the ends, and so both are those of the oldest step.
DEXCUT_HD std::uint32_t path_payload(FaceCode code, int leaves) { return code ^ static_cast<std::uint32_t>(-leaves); }

/// Makes the ends of a single step.
struct StepEnds {
    std::uint32_t move;

    DEXCUT_HD End operator()(int depth, Crossing key) const { return {depth, crossing_payload(key), move}; }
};

/// Makes the ends of a path.
struct PathEnds {
    const SweptMesh* mesh;
    bool adding;

    DEXCUT_HD_CALL End operator()(int depth, Crossing key) const {
        const FaceCode code = path_payload(crossing_payload(key), crossing_leaves(key) ? 1 : 0);
        const Float3 outward = mesh->corners<true>(code).normal().as<float>();
        return {depth, pack_normal(outward * (adding ? 1.0F : -1.0F)), mesh->move_of(code)};
    }
};

} // namespace dexcut
