// Says which kinds of tool and motion a batch holds. On a GPU the carving kernels have a variant for each repertoire,
// because code without the cases that never occur needs fewer registers and less of the instruction cache.
#pragma once

#include "compute/warp.hpp"
#include "cut/cutter_sweep/sweep_segment.hpp"

namespace dexcut {

/// Each repertoire includes those before it. Only the last may add material.
enum class Repertoire : std::uint8_t {
    balls_and_flats, ///< Upright cutters whose pieces are spheres and cylinders.
    upright,
    any,
};
constexpr int repertoires = 3;

inline Repertoire repertoire_of(SegmentKind stance) {
    return stance == SegmentKind::upright ? Repertoire::balls_and_flats : Repertoire::any;
}

inline Repertoire repertoire_of(const Piece& piece) {
    return piece.centre_radius == 0 && piece.slope == 0 ? Repertoire::balls_and_flats : Repertoire::upright;
}

template <class Warp> inline constexpr Repertoire warp_repertoire = Repertoire::any;
template <class Warp, int Variant>
inline constexpr auto warp_repertoire<VariantWarp<Warp, Variant>> = static_cast<Repertoire>(Variant);

// These two return the value that they are given, in such a way that the compiler sees what the repertoire rules out.

template <class Warp> DEXCUT_HD SegmentKind within_repertoire(SegmentKind stance) {
    return warp_repertoire<Warp> == Repertoire::any ? stance : SegmentKind::upright;
}

template <class Warp> DEXCUT_HD Piece within_repertoire(Piece piece) {
    if constexpr (warp_repertoire<Warp> == Repertoire::balls_and_flats) {
        piece.centre_radius = 0;
        piece.slope = 0;
    }
    return piece;
}

} // namespace dexcut
