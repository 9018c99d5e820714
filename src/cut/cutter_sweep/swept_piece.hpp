// Computes where a ray enters and leaves the volume that one piece of an upright cutter sweeps on a segment.
//
// That volume is convex, so a ray meets it in one span, and the depth at which the ray enters the moving piece is a
// convex function of time. The depth is least at the moment when the piece's normal at the ray is perpendicular to the
// travel. If that moment is outside the segment, or the ray then misses the piece, the nearest valid moment is used.
// Cylinders, cones and spheres give the moment in closed form, and a torus gives it by bisection. The ray is then
// intersected with the piece at rest, which has a closed form for all of them.
#pragma once

#include "cut/cutter_sweep/axial_sweep.hpp"
#include "cut/cutter_sweep/radial_sweep.hpp"

#include <type_traits>

namespace dexcut {

/// One piece swept along one segment, as the rays of one field see it. `Axial` must be set exactly when the field is Z.
template <bool Axial, Form F> class SweptPiece {
  public:
    static constexpr Form form = F;

    DEXCUT_HD SweptPiece(const SweepSegment& segment, const Piece& piece, int field)
        : swaps_(!Axial && field == 1), segment_(swapped(segment)), piece_(piece), sweep_(segment_, piece) {}

    DEXCUT_HD Span span(int u, int v) const { return span_of(chord(ray(u, v))); }

    /// Works like `span` for a torus, on all the lanes of a group. It calls `take(lane, span)`.
    template <class Group, class Rays, class Take> DEXCUT_HD void spans(Group group, Rays rays, Take take) const {
        const auto ray_of = [&](int lane) { return ray(rays.u(lane), rays.v(lane)); };
        const LaneMoments<Group> moments = sweep_.search(group, ray_of);
        group.each_independent([&](int lane) { take(lane, span_of(sweep_.chord(ray_of(lane), moments[lane]))); });
    }

    /// Returns the outward normal at one end of a span, which must not be empty.
    DEXCUT_HD Float3 normal(int u, int v, bool leaves) const {
        Chord ends = chord(ray(u, v));
        const float way = leaves ? 1.0F : -1.0F;
        return swapped(swept_normal(piece_, segment_.travel, either(leaves, ends.leave, ends.enter),
                                    Axial ? Float3{0, 0, way} : Float3{way, 0, 0}));
    }

  private:
    template <class T> DEXCUT_HD Vec3<T> swapped(Vec3<T> p) const {
        return {swaps_ ? p.y : p.x, swaps_ ? p.x : p.y, p.z};
    }

    DEXCUT_HD SweepSegment swapped(SweepSegment segment) const {
        segment.from = swapped(segment.from);
        segment.travel = swapped(segment.travel);
        return segment;
    }

    DEXCUT_HD Float3 ray(int u, int v) const {
        return segment_.local(from_field(Int3{ray_centre(u), ray_centre(v), 0}, Axial ? 2 : 0));
    }

    DEXCUT_HD Chord chord(Float3 start) const {
        if constexpr (F == Form::torus) {
            return sweep_.chord(start, sweep_.search(SingleLane{}, [&](int) { return start; })[0]);
        } else {
            return sweep_.chord(start, {});
        }
    }

    DEXCUT_HD Span span_of(const Chord& ends) const {
        return Span::of(Axial ? segment_.from.z : segment_.from.x, ends.enter.depth, ends.leave.depth);
    }

    bool swaps_;
    SweepSegment segment_;
    Piece piece_;
    std::conditional_t<Axial, AxialSweep<F>, RadialSweep<F>> sweep_;
};

/// Calls `use(kind)`, where `kind::type` is the SweptPiece type for this piece and field.
template <class Use> DEXCUT_HD void with_sweep_kind(const Piece& piece, int field, bool level, Use use) {
    const Form form = piece.form();
    if (field != 2) {
        if (form == Form::cone || form == Form::cylinder || level) {
            use(std::type_identity<SweptPiece<false, Form::cone>>{});
        } else if (form == Form::sphere) {
            use(std::type_identity<SweptPiece<false, Form::sphere>>{});
        } else {
            use(std::type_identity<SweptPiece<false, Form::torus>>{});
        }
    } else if (form == Form::sphere) {
        use(std::type_identity<SweptPiece<true, Form::sphere>>{});
    } else if (form == Form::cylinder) {
        use(std::type_identity<SweptPiece<true, Form::cylinder>>{});
    } else if (form == Form::cone) {
        use(std::type_identity<SweptPiece<true, Form::cone>>{});
    } else {
        use(std::type_identity<SweptPiece<true, Form::torus>>{});
    }
}

/// Constructs the right SweptPiece, and calls `use(swept)` with it.
template <class Use>
DEXCUT_HD void with_swept_piece(const SweepSegment& segment, const Piece& piece, int field, Use use) {
    with_sweep_kind(piece, field, segment.travel.z == 0,
                    [&](auto kind) { use(typename decltype(kind)::type(segment, piece, field)); });
}

} // namespace dexcut
