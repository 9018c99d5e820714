// Finds the surface's outline on one square face of a cell, following Ho, Wu, Chen, Chuang and Ouhyoung, "Cubical
// Marching Squares" (2005). It decides which crossings are joined, and where the line between two of them bends.
//
// Everything is computed in the square's own coordinates, so the two cells that share it get identical bits.
#pragma once

#include "surface/contour/edge.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// A point of the surface with its tangent plane. X and Y lie in the square and start at its low corner, and Z is
/// perpendicular to it.
struct Tangent {
    Float3 place;
    Float3 normal;

    /// Returns the direction in which the outline runs here, with material on its right.
    DEXCUT_HD Float3 heading() const { return {normal.y, -normal.x, 0}; }
    DEXCUT_HD float height_of(Float3 point) const { return dot(normal, point - place); }
};

constexpr std::uint32_t unknown_move = ~0U;

/// The points, if any, at which the outline bends between two crossings. If there are two, a face that crosses no edge
/// of the square lies between them.
struct Bend {
    int count;
    Float3 first;
    Float3 second;
    std::uint32_t normal; ///< The normal of that face.
    std::uint32_t move;   ///< The move that made that face, or `unknown_move` if the face is a guess.
};

/// Enumerates the ways to join up to eight crossings around a square with lines that do not cross, and returns 0 after
/// the last. Hexadecimal digit i of the result, from the right, is the odd crossing that crossing 2i is joined to.
DEXCUT_HD std::uint32_t pairing(int crossings, int way) {
    constexpr std::array<std::uint16_t, 21> ways{0x31,   0x13,   0x531,  0x351,  0x513,  0x315,  0x135,
                                                 0x7531, 0x5731, 0x7351, 0x5371, 0x3571, 0x7513, 0x5713,
                                                 0x7315, 0x7135, 0x5317, 0x3517, 0x5137, 0x1537, 0x1357};
    const int first = crossings == 4 ? 0 : (crossings == 6 ? 2 : 7);
    const int count = crossings == 4 ? 2 : (crossings == 6 ? 5 : 14);
    return way < count ? ways[first + way] : 0;
}

/// The square that is perpendicular to `axis` at a cell's low corner.
class Square {
  public:
    DEXCUT_HD Square(const StockView& stock, Cell cell, int axis)
        : stock_(stock), cell_(cell), axis_(axis), side_(static_cast<float>(cell.side())) {}

    /// `place` is relative to the square's corner, in the lattice's axes.
    DEXCUT_HD Tangent tangent(Int3 place, std::uint32_t normal) const {
        return {own_axes(place.as<float>()), own_axes(unit_normal(normal))};
    }

    /// Returns a score of how unlikely an outline from `a` to `b` is. The score is low if they are in line, or meet at
    /// a single crease.
    DEXCUT_HD float misfit(const Tangent& a, const Tangent& b) const {
        const float turn = 1 - dot(a.normal, b.normal);
        Float3 point;
        return meet_between(a, b, side_ / 50, point)
                   ? turn / 4
                   : turn + 2 * (magnitude(a.height_of(b.place)) + magnitude(b.height_of(a.place))) / side_;
    }

    /// Returns the bends of the outline from `a` to `b`. If both are on one edge, the outline must bend, or it would
    /// lie in other squares too.
    DEXCUT_HD Bend bend(const Tangent& a, const Tangent& b, bool on_one_edge, bool may_bend_twice) const {
        if (may_bend_twice && dot(a.normal, b.normal) < shallow) {
            const Bend cut = cut_corner(a, b);
            if (cut.count != 0) {
                return cut;
            }
        }
        Float3 point;
        if (meet_between(a, b, side_ / 4, point)) {
            return {1, point, {}, 0, 0};
        }
        // Curvature shifts the point where the planes of a shallow crease meet, perhaps past a crossing. Such a crease
        // lies close to the chord, so put it there. Leaving it out would nick a tool mark.
        const float before = b.height_of(a.place);
        const float share = before / (before + a.height_of(b.place));
        if (dot(a.normal, b.normal) > shallow && share > -1 && share < 2) {
            return {1, a.place + (b.place - a.place) * clamped(share, 0.02F, 0.98F), {}, 0, 0};
        }
        return on_one_edge ? blunt_end(a, b, may_bend_twice) : Bend{};
    }

    /// Rounds a point of a bend to steps in the lattice's axes, and keeps it strictly within the square.
    DEXCUT_HD Int3 snap(Float3 point) const {
        const Int3 own = from_axis(axis_, 0, nearest_integer(point.x), nearest_integer(point.y));
        const Int3 kept = lowest(highest(own, stock_.low - cell_.corner()), stock_.high - cell_.corner());
        const auto inside = [&](int count) {
            return clamped(kept[axis_after(axis_, count)], vertex_margin, cell_.side() - vertex_margin);
        };
        return from_axis(axis_, 0, inside(1), inside(2));
    }

  private:
    static constexpr float shallow = 0.87F; ///< The cosine of 30 degrees.

    DEXCUT_HD Float3 own_axes(Float3 v) const { return {v[axis_after(axis_, 1)], v[axis_after(axis_, 2)], v[axis_]}; }

    static DEXCUT_HD bool leads(const Tangent& along, Float3 from, Float3 to) {
        return dot(along.heading(), to - from) > -2;
    }

    /// Sets `point` to where two tangent planes meet in the square's plane. Returns false unless that is within `slack`
    /// of the square.
    DEXCUT_HD bool intersect(const Tangent& a, const Tangent& b, float slack, Float3& point) const {
        const float turn = a.normal.x * b.normal.y - a.normal.y * b.normal.x;
        if (magnitude(turn) < 1e-3F) {
            return false;
        }
        const float from_a = dot(a.normal, a.place);
        const float from_b = dot(b.normal, b.place);
        point = {(from_a * b.normal.y - from_b * a.normal.y) / turn, (from_b * a.normal.x - from_a * b.normal.x) / turn,
                 0};
        return lesser(point.x, point.y) > -slack && greater(point.x, point.y) < side_ + slack;
    }

    DEXCUT_HD bool meet_between(const Tangent& a, const Tangent& b, float slack, Float3& point) const {
        return intersect(a, b, slack, point) && leads(a, a.place, point) && leads(b, point, b.place);
    }

    /// Near a corner of the part, the corner's third face may pass through the square without crossing any of its
    /// edges, and the crease would then run on past the corner. This looks for that face among the ends of nearby rays.
    DEXCUT_HD Bend cut_corner(const Tangent& a, const Tangent& b) const {
        Bend best{};
        float longest = vertex_margin;
        const auto consider = [&](Int3 place, std::uint32_t normal, std::uint32_t move) {
            const Tangent third = tangent(place, normal);
            Float3 first;
            Float3 second;
            if (greater(dot(third.normal, a.normal), dot(third.normal, b.normal)) < 0.94F &&
                intersect(a, third, vertex_margin, first) && intersect(third, b, vertex_margin, second) &&
                leads(a, a.place, first) && leads(b, second, b.place)) {
                const float run = dot(normalized(third.heading()), second - first);
                if (run > longest) {
                    longest = run;
                    best = {2, first, second, normal, move};
                }
            }
        };
        // A ridge between two grooves may be too narrow for any ray to hit, but it cannot extend beyond the stock's
        // box.
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 4; ++i) {
            const int axis = axis_after(axis_, 1 + i / 2);
            const int at = (i % 2 == 0 ? stock_.low : stock_.high)[axis] - cell_.corner()[axis];
            if (at > 0 && at < cell_.side()) {
                consider(from_axis(axis, at, 0, 0), pack_normal(from_axis(axis, i % 2 == 0 ? -1.0F : 1.0F, 0.0F, 0.0F)),
                         raw_stock);
            }
        }
        if (cell_.seeks_corners) {
            each_end_around(consider);
        }
        return best;
    }

    /// Calls `visit(place, normal, move)` for the ends of nearby rays. Sixteen rays are perpendicular to the square.
    /// Twelve run along each of its two axes, in its plane and in the planes on either side.
    template <class Visit> DEXCUT_HD void each_end_around(const Visit& visit) const {
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 40; ++i) {
            const int field = axis_after(axis_, i < 16 ? 0 : (i < 28 ? 1 : 2));
            const int plane = i < 16 ? i / 4 - 1 : (i - 16) / 4 % 3 - 1;
            const int line = i % 4 - 1;
            const Int3 shift = i < 16 ? from_axis(axis_, -1, line, plane)
                                      : from_axis(axis_, plane, i < 28 ? -1 : line, i < 28 ? line : -1);
            const Cell at = cell_.moved(shift);
            const int start = ray_centre(at.node[field]);
            const int end_of_walk = start + (i < 16 ? 2 : 3) * cell_.side();
            walk_ray(stock_, ray_through(at.node, field), start, end_of_walk, [&](const EndInPage& end) {
                visit(shift * cell_.side() + from_axis(field, end.depth - start, 0, 0), end.normal(), end.move());
            });
        }
    }

    /// Closes a thin wall that ends somewhere in the square. Halfway across is the best guess.
    DEXCUT_HD Bend blunt_end(const Tangent& a, const Tangent& b, bool may_bend_twice) const {
        const Float3 onward = a.heading() - b.heading();
        const Float3 middle = (a.place + b.place) * 0.5F;
        if (dot(onward, onward) < 1) {
            return {1, middle, {}, 0, 0};
        }
        const Float3 reach = normalized(onward) * (side_ / 2);
        if (!may_bend_twice) {
            return {1, middle + reach, {}, 0, 0};
        }
        const Float3 chord = b.place - a.place;
        const float outward = chord.x * reach.y > chord.y * reach.x ? 1.0F : -1.0F;
        return {2, a.place + reach, b.place + reach, pack_normal(from_axis(axis_, 0.0F, reach.x, reach.y) * outward),
                unknown_move};
    }

    const StockView& stock_;
    Cell cell_;
    int axis_;
    float side_;
};

} // namespace dexcut
