// Decides whether one vertex may be removed, using the successive mappings of Cohen, Manocha and Olano (1997). A
// vertex's star is the set of triangles around it.
//
// Seen along a suitable direction, the star and the triangles that replace it tile the same polygon. Sliding along that
// direction maps the old triangles onto the new ones, and leaves the polygon's rim in place. The slide is linear
// wherever one old triangle overlaps one new one, so it is greatest at the vertex or where an old edge crosses a new
// edge.
//
// Marching cubes can make a cluster of tiny triangles beside a node, which may have no such
// direction. Its edges are so short that dragging the triangles along with the vertex is a good enough map.
#pragma once

#include "surface/simplify/drift.hpp"

#include <array>

namespace dexcut::simplification {

/// The longest edge in a cluster of tiny triangles, in steps.
constexpr double tiny_edge_steps = 32;

/// Up to `Most` triangles around a vertex. Triangle i consists of the vertex and its neighbours i and i + 1.
template <int Most> class Star {
  public:
    template <class T> using Ring = std::array<T, Most>;

    int size = 0;
    Ring<Double3> spokes; ///< The vector from the vertex to each neighbour.
    Ring<Drift> drifts;

    /// Call this after setting the members above, and before the two tests below.
    DEXCUT_HD_CALL void examine() {
        Double3 sum;
        double height_squared = safe_height * safe_height;
        double radius_squared = 0;
        for (int i = 0; i < size; ++i) {
            const Double3 normal = cross(spokes[i], spokes[after(i)]);
            const double size_squared = squared(normal);
            sum = sum + normal;
            normals_[i] = normal * (1 / std::sqrt(greater(size_squared, 1.0)));
            if (const double side = longest_side_squared(spokes[i], spokes[after(i)]);
                size_squared < height_squared * side) {
                height_squared = size_squared / side;
            }
            radius_squared = greater(radius_squared, squared(spokes[i]));
        }
        area_vector_ = sum / 2;
        least_height_ = 0.9 * std::sqrt(height_squared);
        longest_move_ = move_share * std::sqrt(squared(area_vector_) / greater(radius_squared, 1.0));
        projects_ = project();
    }

    /// Returns whether the vertex may slide onto its neighbour `target`, which removes the two triangles beside that
    /// spoke. If so, `result` receives the new drift of each other triangle.
    DEXCUT_HD_CALL bool slides_to(int target, Ring<Drift>& result) const {
        if (!projects_ || !is_well_shaped(target)) {
            return false;
        }
        const double longest = slide(target, result);
        return longest <= longest_move_ && ((longest <= noise_steps && !is_axis_aligned()) || keeps_creases(target)) &&
               settle(target, result);
    }

    /// Works like `slides_to`, for an edge in a cluster of tiny triangles. It adds the edge's whole length to the
    /// drifts, so it is the last resort.
    DEXCUT_HD_CALL bool drags_to(int target, Ring<Drift>& result) const {
        const Double3 move = spokes[target];
        if (squared(move) > tiny_edge_steps * tiny_edge_steps || length(move) > longest_move_ || is_axis_aligned()) {
            return false;
        }
        const Float3 back = (-move / greater(length(move), 1.0)).as<float>();
        for (int i = after(target); after(i) != target; i = after(i)) {
            if (!keeps_facing(i, target)) {
                return false;
            }
            // A triangle that vanishes is flattened onto the side of the one next to it.
            Drift drift = drifts[i];
            if (i == after(target)) {
                drift |= drifts[target];
            }
            if (after(after(i)) == target) {
                drift |= drifts[after(i)];
            }
            result[i] = drift | drift.moved(back, static_cast<float>(length(move)));
        }
        return settle(target, result);
    }

  private:
    /// Input vertices lie up to 8 steps to either side of the true surface, so a smaller move shifts no real feature.
    static constexpr double noise_steps = 16;
    /// A triangle that is this high above its longest side cannot flip when it is rounded to float.
    static constexpr double safe_height = 64;
    /// The longest move allowed, as a fraction of the star's width. A longer one would flatten an island or a spike
    /// that is smaller than the tolerance.
    static constexpr double move_share = 0.1;
    static constexpr double crease_cosine = 0.866;

    static DEXCUT_HD double turn(Double3 a, Double3 b) { return a.x * b.y - a.y * b.x; }
    static DEXCUT_HD double squared(Double3 a) { return dot(a, a); }
    static DEXCUT_HD double longest_side_squared(Double3 a, Double3 b) {
        return greater(greater(squared(a), squared(b)), squared(b - a));
    }

    DEXCUT_HD int after(int i) const { return i + 1 == size ? 0 : i + 1; }

    /// Returns the triangle whose normal has the smallest component along `direction`.
    DEXCUT_HD int least_along(Double3 direction) const {
        int least = 0;
        double value = dot(normals_[0], direction);
        for (int i = 1; i < size; ++i) {
            const double other = dot(normals_[i], direction);
            least = other < value ? i : least;
            value = lesser(value, other);
        }
        return least;
    }

    /// Chooses the direction of projection. Returns false if it finds none along which the triangles tile a polygon.
    DEXCUT_HD bool project() {
        if (largest(absolute(area_vector_)) == 0) {
            return false;
        }
        direction_ = area_vector_ * (1 / length(area_vector_));
        const Double3 worst = normals_[least_along(direction_)];
        double cosine = dot(worst, direction_);
        // At a crease, the side with more area would set the direction, and the other side would be seen edge on. So
        // try the bisector of the two sides' normals.
        if (cosine < 0.6) {
            const Double3 between = worst + normals_[least_along(worst)];
            const Double3 bisector = between / greater(length(between), 1e-9);
            if (const double other = dot(normals_[least_along(bisector)], bisector); other > cosine) {
                direction_ = bisector;
                cosine = other;
            }
        }
        if (cosine < 1e-4) {
            return false;
        }
        const Double3 across = cross(direction_, magnitude(direction_.x) < 0.7 ? Double3{1, 0, 0} : Double3{0, 1, 0});
        const Double3 x = across * (1 / length(across));
        const Mat3 frame{x, cross(direction_, x), direction_};
        for (int i = 0; i < size; ++i) {
            seen_[i] = frame * spokes[i];
        }
        int windings = 0;
        for (int i = 0; i < size; ++i) {
            windings += static_cast<int>(seen_[i].y < 0) & static_cast<int>(seen_[after(i)].y >= 0);
        }
        least_cosine_ = lesser(0.8, 0.85 * cosine);
        return windings == 1;
    }

    /// Returns whether triangle `i` would still face the right way after the collapse. Its new normal must be close to
    /// its old one, or close to the whole star's normal, or closer to the star's normal than its old one is.
    DEXCUT_HD bool keeps_facing(int i, int target) const {
        const Double3 normal = cross(spokes[i] - spokes[target], spokes[after(i)] - spokes[target]);
        const double enough = clamped(dot(normals_[i], area_vector_), 0.0, 0.7 * length(area_vector_));
        return dot(normal, normals_[i]) > 0.95 * length(normal) || dot(normal, area_vector_) > enough * length(normal);
    }

    DEXCUT_HD bool is_well_shaped(int target) const {
        for (int i = after(target); after(i) != target; i = after(i)) {
            const Double3 a = seen_[i] - seen_[target];
            const Double3 b = seen_[after(i)] - seen_[target];
            const Double3 normal = cross(a, b);
            const double size_squared = squared(normal);
            if (normal.z <= 0 || normal.z * normal.z < least_cosine_ * least_cosine_ * size_squared ||
                size_squared < least_height_ * least_height_ * longest_side_squared(a, b)) {
                return false;
            }
            // The projection is not a reliable test for a triangle so thin that the input's noise can flip it.
            if (size_squared < safe_height * safe_height * longest_side_squared(a, b) && !keeps_facing(i, target)) {
                return false;
            }
        }
        return true;
    }

    /// Returns whether the collapse preserves creases: a corner must stay, and a vertex on a crease may move only along
    /// it.
    DEXCUT_HD bool keeps_creases(int target) const {
        int creases = 0;
        bool along = false;
        for (int i = 0; i < size; ++i) {
            if (dot(normals_[i], normals_[after(i)]) < crease_cosine) {
                ++creases;
                along = along || after(i) == target;
            }
        }
        return creases < 2 || (creases == 2 && along);
    }

    /// Fills `result` with the new drifts, and returns the longest distance that any point slides.
    DEXCUT_HD double slide(int target, Ring<Drift>& result) const {
        // Neighbours and triangles are counted from the target here, so new triangle j has neighbours 0, j and j + 1.
        const auto index = [&](int i) { return target + i >= size ? target + i - size : target + i; };
        const auto point = [&](int i) { return seen_[index(i)]; };
        const auto before = [&](int i) -> const Drift& { return drifts[index(i)]; };
        const auto now = [&](int j) -> Drift& { return result[index(j)]; };
        const Double3 apex = point(0);
        const Float3 direction = direction_.as<float>();

        int under = 1; // The new triangle that covers the removed vertex.
        while (under < size - 2 && turn(apex, point(under + 1)) > 0) {
            ++under;
        }
        // Points on the star's boundary do not move, so there a new triangle inherits the drifts of the old triangles
        // that it touches. Those are the one with the same boundary edge, the next one away from `under`, and, at the
        // target, one of the two that vanish.
        Drift all = before(0) | before(size - 1);
        for (int j = 1; j < size - 1; ++j) {
            all |= before(j);
            now(j) = before(j);
            if (j <= under) {
                now(j) |= before(j - 1) | before(0);
            }
            if (j >= under) {
                now(j) |= before(j + 1) | before(size - 1);
            }
        }

        const Double3 left = point(under);
        const Double3 right = point(under + 1);
        const Double3 weights{turn(left, right), turn(right, apex), turn(apex, left)};
        const double at_vertex = -dot(weights, {apex.z, left.z, right.z}) / (weights.x + weights.y + weights.z);
        now(under) |= all.moved(direction, static_cast<float>(at_vertex));
        double longest = magnitude(at_vertex);

        // Spoke i crosses each new edge, from the target to neighbour j, that lies between `under` and itself.
        for (int i = 1; i < size; ++i) {
            const Double3 spoke = point(i);
            const Drift beside = before(i - 1) | before(i);
            for (int j = lesser(i, under) + 1; j < greater(i, under + 1); ++j) {
                const Double3 end = point(j);
                const double to_apex = turn(spoke, end);
                const double to_end = turn(apex, spoke);
                const double gap = (turn(apex, end) * spoke.z - to_apex * apex.z - to_end * end.z) / (to_apex + to_end);
                const Drift moved = beside.moved(direction, static_cast<float>(gap));
                now(j - 1) |= moved;
                now(j) |= moved;
                longest = greater(longest, magnitude(gap));
            }
        }
        return longest;
    }

    /// Axis-aligned triangles come from exact planes, so even the smallest feature among them is real.
    DEXCUT_HD bool is_axis_aligned() const {
        for (int i = 0; i < size; ++i) {
            if (const Double3 n = normals_[i]; n.x * n.y != 0 || n.y * n.z != 0 || n.z * n.x != 0) {
                return false;
            }
        }
        return true;
    }

    DEXCUT_HD bool settle(int target, Ring<Drift>& result) const {
        for (int i = after(target); after(i) != target; i = after(i)) {
            if (!result[i].settle()) {
                return false;
            }
        }
        return true;
    }

    Ring<Double3> normals_;
    Double3 area_vector_; ///< The sum over all the triangles.
    Ring<Double3> seen_;  ///< The spokes in a frame whose Z is `direction_`.
    Double3 direction_;
    bool projects_ = false;
    double least_cosine_ = 0; ///< The least cosine allowed between a new triangle's normal and `direction_`.
    double least_height_ = 0; ///< The least height allowed for a new triangle above its longest side.
    double longest_move_ = 0;
};

} // namespace dexcut::simplification
