// Computes where a ray enters and leaves the volume that one piece of an upright cutter sweeps on a segment.
//
// That volume is convex, so a ray meets it in one span, and the depth at which the ray enters the moving piece is a
// convex function of time. The depth is least at the moment when the piece's normal at the ray is perpendicular to the
// travel. If that moment is outside the segment, or the ray then misses the piece, the nearest valid moment is used.
// Cylinders, cones and spheres give the moment in closed form, and a torus gives it by bisection. The ray is then
// intersected with the piece at rest, which has a closed form for all of them.
#pragma once

#include "cut/cutter_sweep/bisection.hpp"

#include <cstdint>
#include <type_traits>

namespace dexcut {

/// The part of a piece that made a point of the swept surface: its side, a flat end, or the edge between them.
enum class Part : int { flank, cap, rim }; // NOLINT(performance-enum-size): a vector lane is this wide.

struct Contact {
    float depth;  ///< The distance along the ray, relative to the segment's start.
    Float3 point; ///< The position relative to the cutter's tip at the moment of contact.
    Part part;
};

/// Returns `a` if `first` is set, and otherwise `b`. It selects each member separately, which the CPU can vectorise.
DEXCUT_HD Float3 either(bool first, Float3 a, Float3 b) {
    return {pick(first, a.x, b.x), pick(first, a.y, b.y), pick(first, a.z, b.z)};
}

DEXCUT_HD Contact either(bool first, Contact a, Contact b) {
    return {pick(first, a.depth, b.depth), either(first, a.point, b.point), pick(first, a.part, b.part)};
}

/// The two ends of a ray's span. The chord is empty unless `enter.depth < leave.depth`.
struct Chord {
    static constexpr float far = Span::far;

    Contact enter{far, {}, Part::cap};
    Contact leave{-far, {}, Part::cap};
};

/// What the bisection for a torus finds about one ray's two ends. Each sweep says what its values are.
struct Moments {
    float enter;
    float leave;
};

template <class Group> struct LaneMoments {
    LaneFloats<Group> enter;
    LaneFloats<Group> leave;

    DEXCUT_HD Moments operator[](int lane) const { return {enter[lane], leave[lane]}; }
};

/// Returns the error, as a fraction of the segment, that is allowed in a torus's moment of contact. An error of d along
/// the travel leaves the surface short by d^2 / 2r, for a corner of radius r, so this keeps it within half a step.
DEXCUT_HD float torus_tolerance(const SweepSegment& segment, const Piece& piece) {
    return 0.7F * root_or_zero(piece.arc_radius) * segment.inverse_distance;
}

/// Intersects rays along Z with a swept piece. Where necessary it mirrors the problem, so that the flank faces down and
/// the segment descends.
template <Form F> class AxialSweep {
  public:
    DEXCUT_HD AxialSweep(const SweepSegment& segment, const Piece& piece)
        : piece_(piece), up_(piece.widens() ? 1.0F : -1.0F), length_(segment.length),
          heading_x_(length_ > 0 ? segment.travel.x * segment.inverse_length : 1),
          heading_y_(segment.travel.y * segment.inverse_length), rise_(up_ * segment.travel.z),
          fall_(magnitude(rise_) * segment.inverse_length), sine_(magnitude(rise_) * segment.inverse_distance) {
        if constexpr (F == Form::cone) {
            // A cone whose flank is steeper than the descent reaches deepest with that flank. A flatter cone does so
            // with its wide rim.
            const float lean = fall_ * magnitude(piece.slope);
            lead_ = lean < 1 ? lean / root_or_zero(chord_square(1, lean)) : -1;
        } else if constexpr (F == Form::torus) {
            lead_ = torus_tolerance(segment, piece) * length_;
        }
    }

    /// Sets each `enter` to how far past the ray the torus is when its flank reaches deepest on that ray.
    template <class Group, class RayOf> DEXCUT_HD LaneMoments<Group> search(Group group, RayOf ray_of) const {
        LaneMoments<Group> found{};
        if (fall_ == 0) {
            return found;
        }
        Brackets<Group> leads;
        LaneFloats<Group> asides;
        group.each_independent([&](int lane) {
            Passage passage = passage_of(ray_of(lane));
            asides[lane] = passage.aside;
            leads.low[lane] = greater(passage.first, 0.0F);
            leads.high[lane] = pick(every(!passage.misses, passage.last > 0), passage.last, -1.0F);
        });
        leads.bisect(group, lead_, [&](int lane, float place, bool /*counts*/) {
            const float radius = root_or_zero(place * place + asides[lane] * asides[lane]);
            const float out = greater(radius - piece_.centre_radius, 0.0F);
            return out * place < fall_ * radius * root_or_zero(chord_square(piece_.arc_radius, out));
        });
        group.each_independent([&](int lane) { found.enter[lane] = greater(leads.middle(lane), 0.0F); });
        return found;
    }

    DEXCUT_HD Chord chord(Float3 ray, Moments moments) const {
        Passage passage = passage_of(ray);
        if (leaves_early && passage.misses) {
            return {};
        }
        const float aside = passage.aside;
        const float along = passage.along;
        const float half = passage.half;
        const float first = passage.first;
        const float flat = piece_.narrow() > magnitude(aside) ? root_or_zero(chord_square(piece_.narrow(), aside)) : -1;
        const float deepest =
            clamped(greater(flat, F == Form::torus ? moments.enter : flank_lead(aside, half)), first, passage.last);
        const bool on_cap = magnitude(deepest) <= flat;
        const float recess = on_cap ? 0 : piece_.recess(root_or_zero(deepest * deepest + aside * aside), F);
        const float narrow_end = up_ > 0 ? piece_.bottom : piece_.top;
        const float wide_end = up_ > 0 ? piece_.top : piece_.bottom;

        const auto point = [&](float place, float height) {
            const float ahead = rise_ > 0 ? place : -place;
            return Float3{ahead * heading_x_ - aside * heading_y_, ahead * heading_y_ + aside * heading_x_, height};
        };
        const Part leading = pick(on_cap, Part::cap, Part::flank);
        const Part trailing = pick(deepest == flat, Part::rim, pick(deepest == half, Part::rim, leading));
        Contact below{narrow_end + up_ * (recess + lesser(rise_, 0.0F) + fall_ * (length_ - along - deepest)),
                      point(deepest, narrow_end + up_ * recess), pick(fall_ > 0, trailing, leading)};
        Contact above{wide_end + up_ * (greater(rise_, 0.0F) - fall_ * (along + first)), point(first, wide_end),
                      pick(fall_ > 0, pick(first == -half, Part::rim, Part::cap), Part::cap)};
        Chord chord{either(up_ > 0, below, above), either(up_ > 0, above, below)};
        chord.enter.depth = passage.misses ? Chord::far : chord.enter.depth;
        return chord;
    }

  private:
    /// How the piece's widest circle passes over a ray.
    struct Passage {
        float aside;
        float along; ///< The ray's distance from the higher end of the segment.
        float half;  ///< Half the chord that the ray draws through the circle.
        float first; ///< The first and the last position of the cutter that meets the ray, relative to the ray.
        float last;
        bool misses;
    };

    DEXCUT_HD Passage passage_of(Float3 ray) const {
        const float forward = ray.x * heading_x_ + ray.y * heading_y_;
        const float aside = ray.y * heading_x_ - ray.x * heading_y_;
        const float along = rise_ > 0 ? length_ - forward : forward;
        const float square = chord_square(piece_.wide(), aside);
        const float half = root_or_zero(square);
        const float first = greater(-along, -half);
        const float last = lesser(length_ - along, half);
        return {aside, along, half, first, last, lesser(square, last - first) < 0};
    }

    /// Returns how far past the ray the cutter is when its flank reaches deepest on that ray.
    DEXCUT_HD float flank_lead(float aside, float half) const {
        if constexpr (F == Form::cylinder || F == Form::cone) {
            return F == Form::cylinder || lead_ < 0 ? half : lead_ * magnitude(aside);
        } else {
            return sine_ * root_or_zero(chord_square(piece_.arc_radius, aside));
        }
    }

    Piece piece_;
    float up_;
    float length_;
    float heading_x_;
    float heading_y_;
    float rise_;
    float fall_;     ///< The descent for each step of horizontal travel.
    float sine_;     ///< The sine of the angle of descent.
    float lead_ = 0; ///< For a cone, the lead for each step of sideways offset, or -1. For a torus, the tolerance.
};

/// Intersects rays along X with a swept piece. For rays along Y, swap X and Y in the segment and the ray. Every moment
/// that it tries gives a true part of the span, so it keeps the hull of them all. On a horizontal segment, the code for
/// a cone serves any piece.
template <Form F> class RadialSweep {
  public:
    DEXCUT_HD RadialSweep(const SweepSegment& segment, const Piece& piece)
        : piece_(piece), travel_(segment.travel), inverse_rise_(travel_.z != 0 ? inverse_of(travel_.z) : 0x1p40F),
          graze_(0.25F + piece.wide() * 0x1p-21F) {
        if constexpr (F == Form::cone) {
            // The horizontal plane through the ray cuts the piece in a disc whose radius changes linearly with time.
            // The swept outline is the first and the last disc, and the two tangents that join them.
            growth_ = -piece.slope * travel_.z;
            const float lean = -growth_ * segment.inverse_length;
            const float square = segment.length > 0 ? chord_square(1, lean) : 0;
            const Float3 heading = travel_ * segment.inverse_length;
            const float across = root_or_zero(square);
            const auto tangent = [&](float out) {
                const float y = lean * heading.y + out * heading.x;
                const float speed = travel_.y + growth_ * y;
                return Tangent{lean * heading.x - out * heading.y, y,
                               every(square > 0, speed != 0) ? inverse_of(speed) : 0};
            };
            left_ = tangent(across);
            right_ = tangent(-across);
        } else if constexpr (F == Form::sphere) {
            inverse_width_ = inverse_of(root_or_zero(travel_.y * travel_.y + travel_.z * travel_.z));
            lead_ = travel_.x * segment.inverse_distance;
        } else {
            lead_ = torus_tolerance(segment, piece);
        }
    }

    /// Finds the times at which a torus reaches furthest each way along each ray.
    template <class Group, class RayOf> DEXCUT_HD LaneMoments<Group> search(Group group, RayOf ray_of) const {
        LaneMoments<Group> found;
        LaneMoments<Group> depths;
        LaneFloats<Group> ys;
        LaneFloats<Group> zs;
        group.each_independent([&](int lane) {
            const Float3 ray = ray_of(lane);
            ys[lane] = ray.y;
            zs[lane] = ray.z;
            found.enter[lane] = found.leave[lane] = times_at(ray.z).last;
            depths.enter[lane] = Chord::far;
            depths.leave[lane] = -Chord::far;
        });
        DEXCUT_NO_UNROLL
        for (int side = 0; side < 2; ++side) {
            Brackets<Group> times;
            group.each_independent([&](int lane) {
                times.low[lane] = times_at(zs[lane]).first;
                times.high[lane] = times_at(zs[lane]).last;
            });
            times.bisect(group, lead_, [&, gain = side == 0 ? -travel_.x : travel_.x](int lane, float t, bool counts) {
                Section at = section_of({0, ys[lane], zs[lane]}, t);
                const float half = root_or_zero(at.square);
                const bool real = every(counts, is_hit(at.square, at.radius));
                const bool is_first = every(real, travel_.x * t - half < depths.enter[lane]);
                const bool is_last = every(real, travel_.x * t + half > depths.leave[lane]);
                depths.enter[lane] = pick(is_first, travel_.x * t - half, depths.enter[lane]);
                depths.leave[lane] = pick(is_last, travel_.x * t + half, depths.leave[lane]);
                found.enter[lane] = pick(is_first, t, found.enter[lane]);
                found.leave[lane] = pick(is_last, t, found.leave[lane]);
                // Go on while the ray is approaching the piece or, once it is inside, while this end of its chord is
                // still advancing.
                return pick(at.square < 0, at.z * travel_.z + pick(at.y < 0, -at.out, at.out) * travel_.y,
                            (gain * half + at.y * travel_.y) * at.out + at.radius * at.z * travel_.z) > 0;
            });
        }
        return found;
    }

    DEXCUT_HD Chord chord(Float3 ray, Moments moments) const {
        Times times = times_at(ray.z);
        const bool misses = times.first > times.last;
        Chord chord;
        if (leaves_early && misses) {
            return chord;
        }
        if constexpr (F == Form::cone) {
            meet_discs(chord, ray, times);
        } else if constexpr (F == Form::sphere) {
            meet_sphere(chord, ray, times);
        } else {
            meet_torus(chord, ray, times, moments.enter);
            meet_torus(chord, ray, times, moments.leave);
        }
        chord.enter.depth = misses ? Chord::far : chord.enter.depth;
        return chord;
    }

  private:
    /// The part of the segment, as times from 0 to 1, in which the piece spans the ray's height.
    struct Times {
        float first;
        float last;
    };

    struct Tangent {
        float x; ///< `x` and `y` are the tangent's normal.
        float y;
        /// The reciprocal of the speed at which the point of contact crosses the rays, or 0 if it never does.
        float inverse_speed;
    };

    /// The circle in which a ray's horizontal plane cuts a torus at some time.
    struct Section {
        float y; ///< `y` and `z` are the ray's offset from the torus's centre.
        float z;
        float out; ///< By how much the radius exceeds that of the torus's core.
        float radius;
        float square; ///< The square of half the ray's chord.
    };

    DEXCUT_HD Times times_at(float height) const {
        const float at_bottom = (height - piece_.bottom) * inverse_rise_;
        const float at_top = (height - piece_.top) * inverse_rise_;
        return {greater(lesser(at_bottom, at_top), 0.0F), lesser(greater(at_bottom, at_top), 1.0F)};
    }

    DEXCUT_HD Section section_of(Float3 ray, float t) const {
        const float y = ray.y - travel_.y * t;
        const float z = ray.z - piece_.centre_height - travel_.z * t;
        const float out = root_or_zero(chord_square(piece_.arc_radius, z));
        return {y, z, out, piece_.centre_radius + out, chord_square(piece_.centre_radius + out, y)};
    }

    /// A ray that is nearly parallel to the travel may only graze the piece at the moment that decides its span, so a
    /// miss that is within rounding counts as a hit.
    DEXCUT_HD bool is_hit(float square, float radius) const { return square >= -2 * graze_ * (radius + graze_); }

    /// Extends the chord to the points at the offsets `before` and `after` from the cutter's axis at time `t`, if
    /// `real` is set.
    DEXCUT_HD void include(Chord& chord, Float3 ray, Times times, float t, float before, float after, bool real) const {
        const Part limited = pick(t == times.first, Part::rim, pick(t == times.last, Part::rim, Part::flank));
        const Part part = pick(lesser(t, 1 - t) > 0, limited, Part::flank);
        const Float3 seen = ray - travel_ * t;
        const float enter = real ? travel_.x * t + before : Chord::far;
        const float leave = real ? travel_.x * t + after : -Chord::far;
        chord.enter = either(enter < chord.enter.depth, {enter, {before, seen.y, seen.z}, part}, chord.enter);
        chord.leave = either(leave > chord.leave.depth, {leave, {after, seen.y, seen.z}, part}, chord.leave);
    }

    /// Intersects the ray with a circle or sphere of `radius` at time `t`, where `square` is the square of half the
    /// chord.
    DEXCUT_HD void intersect(Chord& chord, Float3 ray, Times times, float t, float square, float radius) const {
        const float half = root_or_zero(square);
        include(chord, ray, times, t, -half, half, is_hit(square, radius));
    }

    DEXCUT_HD void meet_discs(Chord& chord, Float3 ray, Times times) const {
        const float start = piece_.radius_at(ray.z);
        const auto meet_end = [&](float t) {
            const float radius = greater(start + growth_ * t, 0.0F);
            intersect(chord, ray, times, t, chord_square(radius, ray.y - travel_.y * t), radius);
        };
        const auto meet_tangent = [&](Tangent tangent) {
            const float t = (ray.y - start * tangent.y) * tangent.inverse_speed;
            const float offset = (start + growth_ * t) * tangent.x;
            include(chord, ray, times, t, offset, offset, lesser(t - times.first, times.last - t) > 0);
        };
        meet_end(times.first);
        meet_end(times.last);
        meet_tangent(left_);
        meet_tangent(right_);
    }

    DEXCUT_HD void meet_sphere(Chord& chord, Float3 ray, Times times) const {
        const float height = ray.z - piece_.centre_height;
        const float along = (ray.y * travel_.y + height * travel_.z) * inverse_width_;
        const float aside = (ray.y * travel_.z - height * travel_.y) * inverse_width_;
        const float square = chord_square(piece_.arc_radius, aside);
        if (leaves_early && square < 0) {
            return;
        }
        const float lead = lead_ * root_or_zero(square);
        const auto meet_at = [&](float place) {
            const float t = clamped(place * inverse_width_, times.first, times.last);
            const float y = ray.y - travel_.y * t;
            const float z = height - travel_.z * t;
            intersect(chord, ray, times, t, chord_square(piece_.arc_radius, z) - y * y, piece_.arc_radius);
        };
        meet_at(along - lead);
        meet_at(along + lead);
        chord.enter.depth = square < 0 ? Chord::far : chord.enter.depth;
    }

    DEXCUT_HD void meet_torus(Chord& chord, Float3 ray, Times times, float t) const {
        Section at = section_of(ray, t);
        intersect(chord, ray, times, t, at.square, at.radius);
    }

    Piece piece_;
    Float3 travel_;
    /// This is huge on a horizontal segment, so that the piece spans a ray's height always or never.
    float inverse_rise_;
    float graze_;
    float growth_ = 0; ///< The change in a disc's radius over the segment.
    Tangent left_{};
    Tangent right_{};
    float inverse_width_ = 0; ///< The reciprocal of the travel's length perpendicular to the rays.
    float lead_ = 0;          ///< For a sphere, the unit travel's component along the rays. For a torus, the tolerance.
};

/// Returns the outward normal of the swept volume, not normalised. `outward` is the direction along the ray that leaves
/// the volume at `contact`.
DEXCUT_HD Float3 swept_normal(const Piece& piece, Float3 travel, const Contact& contact, Float3 outward) {
    const Float3 point = contact.point;
    const float radius = root_or_zero(point.x * point.x + point.y * point.y);
    const Float3 radial = Float3{point.x, point.y, 0} * inverse_of(radius > 0 ? radius : 1);
    const Float3 across = cross(Float3{-radial.y, radial.x, 0}, travel);
    const Float3 on_arc =
        radial * greater(radius - piece.centre_radius, 0.0F) + Float3{0, 0, point.z - piece.centre_height};
    const Float3 normal = either(contact.part == Part::rim, either(dot(across, outward) < 0, -across, across),
                                 either(piece.arc_radius > 0, on_arc, radial + Float3{0, 0, -piece.slope}));
    return either(every(contact.part != Part::cap, radius != 0, largest(absolute(normal)) > 0), normal, outward);
}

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
