// Finds where the surface crosses one edge of a cell.
//
// An edge between a node in material and a node in air has one crossing. Any other edge has none or two, and the two
// are how a wall or a groove narrower than the pitch survives. The result depends on the edge alone, so all cells
// around it agree.
#pragma once

#include "geometry/normal.hpp"
#include "stock/ray_walk.hpp"
#include "surface/contour/block.hpp"

#include <cstdint>

namespace dexcut {

struct EdgeCrossing {
    int offset; ///< The distance from the edge's low node, in steps.
    std::uint32_t normal;
    std::uint32_t move;
};

struct EdgeCrossings {
    int count;
    bool guessed; ///< Whether the single crossing is a guess, because no end shows where it is.
    EdgeCrossing first;
    EdgeCrossing second;
    bool inferred = false; ///< Whether ends up to `block_reach` cells away were searched for the crossing.
};

/// What is known about the surface's orientation at a crossing.
struct Tangency {
    std::uint32_t normal;
    std::uint32_t move;
    bool guessed;
};

/// Returns whether there is a crease between two crossings, in either order. A crease is an angle of more than 15
/// degrees, or more than 6 degrees between the faces of different moves. A coarse level samples curves too sparsely for
/// those limits, and uses 30 degrees.
DEXCUT_HD bool creased(Tangency a, Tangency b, int stride) {
    if (a.normal == b.normal || (a.guessed && b.guessed)) {
        return false;
    }
    const Float3 m = unpack_normal(a.normal).as<float>();
    const Float3 n = unpack_normal(b.normal).as<float>();
    const float cosine = stride > 1 ? 0.866F : (a.move == b.move ? 0.966F : 0.9945F);
    const float along = dot(m, n);
    return along < 0 || along * along < cosine * cosine * (dot(m, m) * dot(n, n));
}

/// The edge that runs from a cell's low corner along one axis.
class CellEdge {
  public:
    DEXCUT_HD CellEdge(const StockView& stock, Cell cell, int axis)
        : stock_(stock), cell_(cell), axis_(axis), start_(ray_centre(cell.node[axis])) {}

    DEXCUT_HD EdgeCrossings crossings(bool low_inside, bool high_inside) const {
        return low_inside != high_inside ? one_crossing(low_inside) : two_crossings(low_inside);
    }

  private:
    template <class Visit> DEXCUT_HD void each_end(Visit visit) const {
        walk_ray(stock_, ray_through(cell_.node, axis_), start_, start_ + cell_.side(), visit);
    }

    /// Of the ends that face the right way, this takes the one that leaves the least of the edge on the wrong side.
    DEXCUT_HD EdgeCrossings one_crossing(bool leaves) const {
        EdgeCrossings found{};
        int last_depth = start_;
        int balance = 0;
        int best_balance = -cell_.side() - 1;
        each_end([&](const EndInPage& end) {
            balance += end.leaves == leaves ? end.depth - last_depth : last_depth - end.depth;
            last_depth = end.depth;
            if (end.leaves == leaves && balance > best_balance) {
                best_balance = balance;
                found.count = 1;
                found.first = crossing(end, 0, 0);
            }
        });
        return found.count == 1 ? found : infer(leaves);
    }

    /// Takes the widest span or gap, if there is one that is not negligible.
    DEXCUT_HD EdgeCrossings two_crossings(bool low_inside) const {
        EndInPage first{};
        EndInPage second{};
        EndInPage previous{};
        each_end([&](const EndInPage& end) {
            if (end.leaves != low_inside && previous.page != nullptr &&
                (first.page == nullptr || end.depth - previous.depth > second.depth - first.depth)) {
                first = previous;
                second = end;
            }
            previous = end;
        });
        if (first.page == nullptr || negligible(first, second)) {
            return {};
        }
        const EdgeCrossing near = crossing(first, 0, vertex_margin);
        return {2, false, near, crossing(second, near.offset, 0)};
    }

    DEXCUT_HD int within(int offset, int after, int before) const {
        return clamped(offset, after + vertex_margin, cell_.side() - before - vertex_margin);
    }

    DEXCUT_HD EdgeCrossing crossing(const EndInPage& end, int after, int before) const {
        return {within(end.depth - start_, after, before), end.normal(), end.move()};
    }

    /// Returns whether two ends bound only a sliver, or a ripple that the edge merely grazes.
    DEXCUT_HD_CALL bool negligible(const EndInPage& first, const EndInPage& second) const {
        const Float3 a = unit_normal(first.normal());
        const Float3 b = unit_normal(second.normal());
        const float thickness =
            static_cast<float>(second.depth - first.depth) * greater(magnitude(a[axis_]), magnitude(b[axis_]));
        return thickness <= (dot(a, b) > 0.9F ? static_cast<float>(cell_.side()) / 100 : sliver_steps + 0.5F);
    }

    struct Inference {
        EdgeCrossings found;
        float nearest_hit;
        int nearest_end;
    };

    /// Infers a crossing when the edge's own ray has no end. That happens if its field is missing, or disagrees about a
    /// node that is within rounding of the surface. The tangent plane of a nearby end is used instead or, failing that,
    /// the middle of the edge.
    DEXCUT_HD_CALL EdgeCrossings infer(bool leaves) const {
        const int side = cell_.side();
        const Float3 outward = from_axis(axis_, leaves ? 1.0F : -1.0F, 0.0F, 0.0F);
        // If the stock's box ends on this edge, the wall is raw stock. Otherwise a tool most likely made it.
        const int bound = (leaves ? stock_.high : stock_.low)[axis_] - start_;
        const bool outer = bound >= 0 && bound <= side;
        Inference best{
            {1, true, {outer ? within(bound, 0, 0) : side / 2, pack_normal(outward), outer ? raw_stock : 1}, {}, true},
            1e30F,
            (block_reach + 1) * side};
        // Search the four rays that cross the edge at its nodes, then its own ray, and then the four parallel rays
        // beside it.
        DEXCUT_NO_UNROLL
        for (int i = 0; i < 9; ++i) {
            const int field = i < 4 ? axis_after(axis_, 1 + i / 2) : axis_;
            const Cell at = near_cell(i);
            const int centre = ray_centre(at.node[field]);
            const int reach = i < 4 ? (block_reach - 1) * side : 2 * side;
            walk_ray(stock_, ray_through(at.node, field), centre - reach, centre + reach, [&](const EndInPage& end) {
                const Int3 place = at.corner() - cell_.corner() + from_axis(field, end.depth - centre, 0, 0);
                if (!take_plane(end, place.as<float>(), outward, best) && i < 4) {
                    take_hint(end, magnitude(end.depth - centre), best);
                }
            });
        }
        return best.found;
    }

    DEXCUT_HD Cell near_cell(int i) const {
        const int beside = i < 5 ? 0 : i % 2 * 2 - 1;
        return cell_.moved(from_axis(axis_, i < 4 ? i % 2 : 0, i < 7 ? beside : 0, i < 7 ? 0 : beside));
    }

    /// Takes the tangent plane of the end at `place` if it crosses the edge, and is the nearest so far that does.
    /// Returns whether it did so.
    DEXCUT_HD bool take_plane(const EndInPage& end, Float3 place, Float3 outward, Inference& best) const {
        const Float3 normal = unit_normal(end.normal());
        const float hit = dot(normal, outward) > 0.05F ? dot(normal, place) / normal[axis_] : -1e9F;
        const float distance = length(place - from_axis(axis_, hit, 0.0F, 0.0F));
        const bool nearest = hit > -vertex_margin && hit < static_cast<float>(cell_.side() + vertex_margin) &&
                             distance < best.nearest_hit;
        if (nearest) {
            best = {{1, false, {within(nearest_integer(hit), 0, 0), end.normal(), end.move()}, {}}, distance, 0};
        }
        return nearest;
    }

    /// Improves a guessed crossing with an end that lies `distance` to the side of one of the edge's nodes.
    static DEXCUT_HD void take_hint(const EndInPage& end, int distance, Inference& best) {
        EdgeCrossings& found = best.found;
        if (distance < best.nearest_end) {
            // If the end is so near that the edge lies in the surface, the crossing takes the surface's normal.
            best.nearest_end = distance;
            found.guessed = distance > vertex_margin;
            found.first.normal = found.guessed ? found.first.normal : end.normal();
            found.first.move = found.guessed ? greater(found.first.move, end.move()) : end.move();
        } else if (found.guessed) {
            found.first.move = greater(found.first.move, end.move());
        }
    }

    const StockView& stock_;
    Cell cell_;
    int axis_;
    int start_;
};

} // namespace dexcut
