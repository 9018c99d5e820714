// Projects a triangle along the rays of one field, to find which rays cross it and at what depth. Both results are
// exact.
//
// Every tie is settled as if the sample point were moved by (e, e^2, e^3) along (X, Y, Z), for a tiny e (Edelsbrunner
// and Muecke, "Simulation of Simplicity", 1990). Across a ray, that is the usual top-left rule, so shared edges neither
// leak nor count twice. Applying it along the ray too makes the three fields agree at every point that they share.
#pragma once

#include "stock/grid.hpp"

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace dexcut {

/// Returns whether a triangle whose bounding box has this size, in steps, can use `Projection<std::int32_t>`. No weight
/// can exceed the area of a side of the box.
DEXCUT_HD bool is_narrow(Int3 box) {
    const Float3 size = box.as<float>();
    const float most = largest(size);
    return greater(greater(size.x * size.y, size.y * size.z), greater(size.z * size.x, most * 0x1p13F)) < 2.1e9F;
}

/// The code has no branches, so that a loop over faces can be vectorised.
template <class Int> struct Projection {
    using Real = std::conditional_t<sizeof(Int) == 4, float, double>;

    /// The barycentric weights of the second and third corners, multiplied by `area`.
    struct Weights {
        Int w1;
        Int w2;
    };

    Int3 origin;
    Int3 e1; ///< `e1` and `e2` lead from `origin` to the other two corners, anticlockwise in (u, v).
    Int3 e2;
    Int area;
    Real inverse_area;
    int least0; ///< For each corner, the least weight that counts as inside.
    int least1;
    int least2;
    int least_past; ///< The least remainder at which a depth is rounded up to the next step.
    int leaves;     ///< 1 if rays leave the solid through this triangle, and 0 if they enter.

    /// The corners are in lattice steps, and anticlockwise as seen from outside. Check `edge_on` before using the
    /// result.
    static DEXCUT_HD Projection of(Int3 a, Int3 b, Int3 c, int axis) {
        const Int3 to_b = to_field(b - a, axis);
        const Int3 to_c = to_field(c - a, axis);
        const Int turn = determinant(to_b.x, to_c.y, to_b.y, to_c.x);
        const auto either = [&](Int3 p, Int3 q) {
            return Int3{pick(turn < 0, q.x, p.x), pick(turn < 0, q.y, p.y), pick(turn < 0, q.z, p.z)};
        };
        const Int3 first = either(to_b, to_c);
        const Int3 second = either(to_c, to_b);
        // The normal with a positive depth component is (nu, nv, area). A point exactly on the plane counts as past it
        // if the first non-zero component of that normal, in X, Y, Z order, is positive.
        const Int nu = axis == 0 ? 0 : determinant(first.y, second.z, first.z, second.y);
        const Int nv = axis == 2 ? determinant(first.z, second.x, first.x, second.z) : 0;
        const Int size = pick(turn < 0, static_cast<Int>(0 - wrap(turn)), turn);
        return {to_field(a, axis),
                first,
                second,
                size,
                1 / static_cast<Real>(greater(size, Int{1})),
                least_weight(first.y - second.y, second.x - first.x),
                least_weight(second.y, -second.x),
                least_weight(-first.y, first.x),
                pick(pick(nu != 0, nu, nv) >= 0, 1, 0),
                pick(turn > 0, 1, 0) ^ (axis == 1 ? 1 : 0)}; // (u, v, depth) is left-handed in the Y field.
    }

    DEXCUT_HD bool edge_on() const { return area == 0; }

    /// Returns the weights of a ray. They are correct for any ray within the triangle's bounding box.
    DEXCUT_HD Weights weights(int u, int v) const {
        const int pu = ray_centre(u) - origin.x;
        const int pv = ray_centre(v) - origin.y;
        return {determinant(pu, e2.y, pv, e2.x), determinant(pv, e1.x, pu, e1.y)};
    }

    /// Returns the weights of the ray that is (du, dv) rays further on.
    DEXCUT_HD Weights moved(Weights w, int du, int dv) const {
        const int pu = du * steps_per_cell;
        const int pv = dv * steps_per_cell;
        return {static_cast<Int>(wrap(w.w1) + wrap(determinant(pu, e2.y, pv, e2.x))),
                static_cast<Int>(wrap(w.w2) + wrap(determinant(pv, e1.x, pu, e1.y)))};
    }

    DEXCUT_HD bool covers(Weights w) const {
        return static_cast<Int>((wrap(w.w1) - wrap(least1)) | (wrap(w.w2) - wrap(least2)) |
                                (wrap(area) - wrap(least0) - wrap(w.w1) - wrap(w.w2))) >= 0;
    }

    /// Tests the ray with these weights and the next three along u. Returns a bit for each that the triangle covers.
    DEXCUT_HD std::uint32_t covers_four(Weights w) const {
        constexpr unsigned sign = 8 * sizeof(Int) - 1;
        const auto step1 = wrap(e2.y) * steps_per_cell;
        const auto step2 = wrap(-e1.y) * steps_per_cell;
        const auto first = wrap(w.w1) - wrap(least1);
        const auto second = wrap(w.w2) - wrap(least2);
        const auto third = wrap(area) - wrap(least0) - wrap(w.w1) - wrap(w.w2);
        const auto misses = [&](unsigned du) {
            return static_cast<std::uint32_t>(
                ((first + du * step1) | (second + du * step2) | (third - du * (step1 + step2))) >> sign);
        };
        return (((misses(3) << 1U | misses(2)) << 1U | misses(1)) << 1U | misses(0)) ^ 15U;
    }

    /// Returns the first step past the triangle, on a ray that it covers.
    DEXCUT_HD int depth(Weights w) const {
        // The numerator can need 93 bits. But floating point gives the quotient to within one, and the remainder that
        // corrects it is small enough to come out right in wrapping integer arithmetic.
        const Real guess =
            (static_cast<Real>(w.w1) * static_cast<Real>(e1.z) + static_cast<Real>(w.w2) * static_cast<Real>(e2.z)) *
            inverse_area;
        const int quotient = static_cast<int>(guess + pick(guess < 0, Real{-0.5}, Real{0.5}));
        const auto remainder =
            static_cast<Int>(wrap(w.w1) * wrap(e1.z) + wrap(w.w2) * wrap(e2.z) - wrap(quotient) * wrap(area));
        return origin.z + quotient + pick(remainder >= least_past, 1, 0);
    }

    /// Returns the outward normal, not normalised, for corners in the order that `of` takes.
    static DEXCUT_HD Float3 outward(Int3 a, Int3 b, Int3 c) {
        const Int3 p = b - a;
        const Int3 q = c - a;
        return Vec3<Int>{determinant(p.y, q.z, p.z, q.y), determinant(p.z, q.x, p.x, q.z),
                         determinant(p.x, q.y, p.y, q.x)}
            .template as<float>();
    }

  private:
    static DEXCUT_HD std::make_unsigned_t<Int> wrap(Int value) { return static_cast<std::make_unsigned_t<Int>>(value); }

    /// Returns a * b - c * d, which may wrap around.
    static DEXCUT_HD Int determinant(int a, int b, int c, int d) {
        return static_cast<Int>(wrap(a) * wrap(b) - wrap(c) * wrap(d));
    }

    /// Returns 0 if a weight of zero with this gradient counts as inside, and 1 otherwise.
    static DEXCUT_HD int least_weight(int along_u, int along_v) {
        return pick(pick(along_u != 0, along_u, along_v) > 0, 0, 1);
    }
};

} // namespace dexcut
