// What a checked batch notes for each stroke: the material that it removed, and what its tool touched.
#pragma once

#include "core/stroke.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// The pieces of a checked cutter come in this order. Only the flutes cut. The others are smaller than the real thing
/// by the tolerance, and only feel for material; the guard is the flutes on a move that should cut nothing.
enum class Role : std::uint8_t { guard, flutes, shank, holder };

/// The number of the piece after each of the first three roles.
struct RoleEnds {
    std::uint16_t guard;
    std::uint16_t flutes;
    std::uint16_t shank;

    DEXCUT_HD Role of(std::uint32_t piece) const {
        return piece < guard ? Role::guard
                             : (piece < flutes ? Role::flutes : (piece < shank ? Role::shank : Role::holder));
    }
};

/// A point of material within a piece, as one number that is greatest for the deepest. 0 for none.
struct Touch {
    Counter bits;

    /// `depth` is in steps, and keeps eleven bits.
    static DEXCUT_HD Touch of(float depth, Int3 place) {
        const Int3 cell = lowest(place / steps_per_cell, Int3{1, 1, 1} * (max_rays - 1));
        const Counter size = (float_bits(clamped(depth, 2.0F, 0x1p30F)) >> 12U) - (127U << 11U);
        return {size << 48U | static_cast<Counter>(cell.x) << 32U | static_cast<Counter>(cell.y) << 16U |
                static_cast<Counter>(cell.z)};
    }

    float depth() const { return bits_float((static_cast<std::uint32_t>(bits >> 48U) + (127U << 11U)) << 12U); }
    /// The centre of its cell, in steps.
    Int3 place() const {
        const auto part = [&](unsigned shift) { return ray_centre(static_cast<int>(bits >> shift & 0xFFFFU)); };
        return {part(32), part(16), part(0)};
    }
};

/// How far `point`, in steps, is within a piece: from its flank or from its underside, whichever is less.
DEXCUT_HD float depth_within(const Stroke& stroke, const Piece& piece, Int3 point) {
    const Float3 local = stroke.local(point);
    const Float3 travel = stroke.travel;
    const float nearest =
        stroke.length > 0
            ? clamped((local.x * travel.x + local.y * travel.y) * stroke.inverse_length * stroke.inverse_length, 0.0F,
                      1.0F)
            : 0;
    const Float3 beside = local - travel * nearest;
    const float height = local.z - (stroke.length > piece.wide() ? travel.z * nearest : lesser(travel.z, 0.0F));
    return lesser(piece.radius_at(clamped(height, piece.bottom, piece.top)) -
                      std::sqrt(beside.x * beside.x + beside.y * beside.y),
                  height - piece.bottom);
}

constexpr Counter one_ray_cut = Counter{1} << 44U;

/// Arrays over a batch's strokes, from zero.
struct Tallies {
    std::array<Counter, 3>* removed; ///< By field: the steps, plus `one_ray_cut` for each ray of each tile.
    std::array<Touch, 4>* touches;   ///< By role.
    Counter* any_touch;
    int least_overlap; ///< In steps. Less is a sliver, even where a ray meets it at a slant.
};

} // namespace dexcut
