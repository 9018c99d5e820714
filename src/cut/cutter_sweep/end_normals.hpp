// Computes the normals of one new end on each ray of a bundle, in a loop that the CPU can vectorise. Each lane has its
// own segment, so the lanes are grouped by the code that they need.
#pragma once

#include "cut/cutter_sweep/ray_bundle.hpp"
#include "geometry/normal.hpp"

namespace dexcut {

template <class Warp> struct EndNormals {
    template <class T> using Lanes = typename Warp::template Lanes<T>;

    Lanes<std::uint32_t> normals; ///< They are packed, and point out of the material.
    std::uint32_t known;          ///< A bit for each lane that has its normal. The others are left to the caller.

    /// `leaves` says whether the rays leave the swept tool at these ends, and `adds` whether that adds material.
    DEXCUT_HD void find(Warp warp, const SegmentTree& tree, RayBundle rays, const Lanes<std::uint32_t>& sources,
                        std::uint32_t wanted, bool leaves, bool adds) {
        constexpr int least_lanes = 4;
        known = 0;
        if (count_bits(wanted) < least_lanes) {
            return;
        }
        normals = {};
        SegmentRun segments;
        Lanes<std::uint32_t>
            kinds;        // Twice the piece's index in the batch, plus one if it needs the code for a level move.
        Lanes<int> sides; // GCC does not vectorise a choice by a flag that all lanes share.
        const int spare = lowest_bit(wanted);
        warp.each([&](int lane) {
            const Source source = sources[has_bit(wanted, lane) ? lane : spare];
            const SegmentRun& run = tree.runs[segment_of(source) / warp_lanes];
            segments.copy(lane, run, static_cast<int>(segment_of(source) % warp_lanes));
            sides[lane] = leaves ? 1 : 0;
            const bool level = rays.field != 2 && segments.travel[2][lane] == 0;
            kinds[lane] = 2 * (run.tool.first_piece + piece_of(source)) + (level ? 1 : 0);
            wanted &= run.tool.stance == SegmentKind::upright ? ~0U : ~(1U << lane);
        });
        while (wanted != 0) {
            const std::uint32_t kind = kinds[lowest_bit(wanted)];
            const std::uint32_t alike = wanted & warp.ballot_independent([&](int lane) { return kinds[lane] == kind; });
            wanted &= ~alike;
            const Piece piece = tree.pieces[kind / 2];
            if (count_bits(alike) < least_lanes || piece.form() == Form::torus) {
                continue;
            }
            with_sweep_kind(piece, rays.field, kind % 2 != 0, [&](auto code) {
                using Swept = typename decltype(code)::type;
                if constexpr (Swept::form != Form::torus) {
                    warp.each_independent([&, sign = adds ? 1.0F : -1.0F](int lane) {
                        Swept swept(segments[lane], piece, rays.field);
                        const std::uint32_t normal =
                            pack_normal(swept.normal(rays.u(lane), rays.v(lane), sides[lane] != 0) * sign);
                        normals[lane] = pick(kinds[lane] == kind, normal, normals[lane]);
                    });
                }
            });
            known |= alike;
        }
    }
};

} // namespace dexcut
