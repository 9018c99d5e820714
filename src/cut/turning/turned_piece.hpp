// Computes where a ray enters and leaves the ring that one blade of a lathe tool removes from the spinning part on a
// segment.
//
// In a half plane through the axis, the blade sweeps a convex region. A ray along Z maps to a line of constant radius
// in that plane. Any other ray maps to a line of constant height, which it follows in toward the axis and out again.
// The region's outline consists of the discs at the blade's corners, at both ends of the segment, and the tangents
// between them.
#pragma once

#include "cut/cutter_sweep/chord.hpp"

namespace dexcut {

class TurnedPiece {
  public:
    static constexpr Form form = Form::cone; ///< Like a cone, it has a closed form.

    DEXCUT_HD TurnedPiece(const SweepSegment& segment, const BladePiece& blade, int field)
        : segment_(segment), blade_(blade), field_(field) {}

    DEXCUT_HD Span span(int u, int v) const {
        const Float3 ray = start(u, v);
        const Hull hull = intersect(ray);
        const float aside = magnitude(ray.x);
        const float inner = depth_at(hull.low.place + segment_.axis.x, aside);
        const float outer = depth_at(hull.high.place + segment_.axis.x, aside);
        const bool past = blade_.side > 0;
        return Span::of(segment_.from[field_],
                        pick(field_ == 2, pick(past, hull.low.place, Chord::far), pick(past, inner, -outer)),
                        pick(field_ == 2, hull.high.place, pick(past, outer, -inner)));
    }

    /// Returns the normal out of the ring at one end of a span, which must not be empty.
    DEXCUT_HD Float3 normal(int u, int v, bool leaves) const {
        const Float3 ray = start(u, v);
        const Hull hull = intersect(ray);
        const Crossed end = leaves == (blade_.side > 0) ? hull.high : hull.low;
        const Float3 radial = normalized(
            field_ == 2
                ? Float3{ray.x, ray.y, 0}
                : from_field(Float3{ray.x, 0, blade_.side * depth_at(end.place + segment_.axis.x, magnitude(ray.x))},
                             field_));
        const Float3 normal =
            field_ == 2 ? radial * end.across + Float3{0, 0, end.along} : radial * end.along + Float3{0, 0, end.across};
        return largest(absolute(normal)) > 0 ? normal : from_field(Float3{0, 0, leaves ? 1.0F : -1.0F}, field_);
    }

  private:
    /// A point in the half plane, relative to the tip at the start of the segment.
    struct Place {
        float across; ///< The coordinate perpendicular to the ray's line.
        float along;
    };

    struct Crossed {
        float place;  ///< The position along the ray's line.
        float across; ///< `across` and `along` are the normal there.
        float along;

        DEXCUT_HD void take_if(bool wanted, const Crossed& other) {
            place = pick(wanted, other.place, place);
            across = pick(wanted, other.across, across);
            along = pick(wanted, other.along, along);
        }
    };

    struct Hull {
        Crossed low{Chord::far, 0, -1};
        Crossed high{-Chord::far, 0, 1};

        DEXCUT_HD void lower(const Crossed& other, bool real) {
            low.take_if(every(real, other.place < low.place), other);
        }
        DEXCUT_HD void raise(const Crossed& other, bool real) {
            high.take_if(every(real, other.place > high.place), other);
        }
    };

    DEXCUT_HD Float3 start(int u, int v) const {
        return to_field(segment_.local(from_field(Int3{ray_centre(u), ray_centre(v), 0}, field_)), field_);
    }

    static DEXCUT_HD float depth_at(float radius, float aside) {
        return radius > aside ? root_or_zero(chord_square(radius, aside)) : 0;
    }

    DEXCUT_HD Place placed(float x, float z) const { return {pick(field_ == 2, x, z), pick(field_ == 2, z, x)}; }

    DEXCUT_HD Hull intersect(Float3 ray) const {
        const float line = field_ == 2 ? root_or_zero(ray.x * ray.x + ray.y * ray.y) - segment_.axis.x : ray.y;
        Hull hull;
        each_side([&](int i, int next) {
            const Place first = placed(blade_.x[i], blade_.z[i]);
            const Place last = placed(blade_.x[i] + segment_.travel.x, blade_.z[i] + segment_.travel.z);
            meet_disc(hull, line, first);
            meet_disc(hull, line, last);
            meet_tangents(hull, line, first, last);
            meet_tangents(hull, line, first, placed(blade_.x[next], blade_.z[next]));
            meet_tangents(hull, line, last,
                          placed(blade_.x[next] + segment_.travel.x, blade_.z[next] + segment_.travel.z));
        });
        return hull;
    }

    DEXCUT_HD void meet_disc(Hull& hull, float line, Place centre) const {
        const float aside = line - centre.across;
        const float square = chord_square(blade_.radius, aside);
        const float half = root_or_zero(square);
        hull.lower({centre.along - half, aside, -half}, square > 0);
        hull.raise({centre.along + half, aside, half}, square > 0);
    }

    DEXCUT_HD void meet_tangents(Hull& hull, float line, Place from, Place to) const {
        const float across = to.across - from.across;
        const float along = to.along - from.along;
        const float size = std::copysign(root_or_zero(across * across + along * along), across);
        const Place up{-along / size, across / size};
        const float slope = along / across;
        const auto shifted = [&](float side) { return line - side * blade_.radius * up.across; };
        const auto is_real = [&](float side) {
            return every(across != 0, shifted(side) >= lesser(from.across, to.across),
                         shifted(side) <= greater(from.across, to.across));
        };
        // Measure from the end that is nearer to the tip, since the other may be far enough away to lose precision.
        const bool first = magnitude(from.along) + magnitude(from.across) < magnitude(to.along) + magnitude(to.across);
        const Place near{pick(first, from.across, to.across), pick(first, from.along, to.along)};
        const auto crossing = [&](float side) {
            return Crossed{near.along + (shifted(side) - near.across) * slope + side * blade_.radius * up.along,
                           side * up.across, side * up.along};
        };
        hull.lower(crossing(-1), is_real(-1));
        hull.raise(crossing(1), is_real(1));
    }

    SweepSegment segment_;
    BladePiece blade_;
    int field_;
};

} // namespace dexcut
