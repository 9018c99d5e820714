// Finds thin sheets and narrow slots, so that simplifying does not pull their two sides through each other.
#pragma once

#include "base/mix_bits.hpp"
#include "stock/grid.hpp"
#include "surface/simplify/piece_view.hpp"

namespace dexcut::simplification {

/// Limits how far the surface may move at each unmeasured vertex to an eighth of the distance to a surface that faces
/// the other way. Marching cubes puts vertices on lattice lines, so the distance is measured along those lines.
class ClearanceGauge {
  public:
    DEXCUT_HD ClearanceGauge(const PieceView& piece, Workspace work)
        : piece_(piece), normals_(work.take<Double3>(piece.vertex_count)),
          limits_(work.take<float>(piece.vertex_count)), unmeasured_(work.take<std::uint32_t>(piece.vertex_count)),
          work_(work) {}

    /// In an open piece, a vertex within the tolerance of a wall of `cube` stays unmeasured, because the other side of
    /// its sheet may be beyond the wall.
    DEXCUT_HD void measure(const Box& cube, bool is_open, double tolerance) {
        const double reach = is_open ? lesser<double>(tolerance, half_cell / 2.0) : -1;
        for (std::uint32_t i = 0; i < piece_.vertex_count; ++i) {
            if (PieceVertex& vertex = piece_.vertices[i]; vertex.unmeasured) {
                unmeasured_[count_++] = i;
                const Double3 to_walls =
                    absolute(lowest(vertex.place.as<double>() - cube.low, cube.high - vertex.place.as<double>()));
                const auto is_near = [&](int axis) {
                    return to_walls[axis] <= reach && is_on_line(vertex.place, axis);
                };
                vertex.unmeasured = is_near(0) || is_near(1) || is_near(2);
            }
        }
        DEXCUT_NO_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            find_gaps(axis, 2 * tolerance / gap_share, work_);
        }
        for (std::uint32_t i = 0; has_gaps_ && i < piece_.triangle_count; ++i) {
            const Face face = piece_.triangles[i];
            piece_.drifts[i].allow_at_most(lesser(limits_[face[0]], lesser(limits_[face[1]], limits_[face[2]])));
        }
    }

  private:
    static constexpr double gap_share = 0.125;
    /// The two faces at a crease come as close together as the two sides of a thin sheet. A pair of vertices counts as
    /// a sheet or a slot only if the cosine between their normals is below this.
    static constexpr double facing_cosine = -0.9;

    static DEXCUT_HD bool is_on_line(Int3 place, int axis) {
        const Int3 p = to_field(place, axis);
        return (p.x + half_cell) % steps_per_cell == 0 && (p.y + half_cell) % steps_per_cell == 0;
    }

    /// Finds each pair of vertices that share a lattice line along `axis` and are less than `widest` apart.
    DEXCUT_HD void find_gaps(int axis, double widest, Workspace work) {
        const std::uint32_t slots = 2U << highest_bit(count_ | 1U);
        std::uint32_t* const latest = work.take(slots, nothing);
        auto* const earlier = work.take<std::uint32_t>(count_);
        const auto place = [&](std::uint32_t i) { return piece_.vertices[unmeasured_[i]].place; };
        for (std::uint32_t i = 0; i < count_; ++i) {
            if (!is_on_line(place(i), axis)) {
                continue;
            }
            const Int3 p = to_field(place(i), axis);
            const Vec3<Counter> bits = p.as<Counter>();
            std::uint32_t& slot = latest[mix_bits((bits.x << 32U) + bits.y) & (slots - 1)];
            earlier[i] = slot;
            slot = i;
            for (std::uint32_t other = earlier[i]; other != nothing; other = earlier[other]) {
                if (const Int3 apart = to_field(place(other), axis) - p;
                    apart.x == 0 && apart.y == 0 && magnitude(apart.z) < widest) {
                    limit_at_gap(unmeasured_[i], unmeasured_[other], axis);
                }
            }
        }
    }

    DEXCUT_HD void find_normals() const {
        for (std::uint32_t i = 0; i < piece_.vertex_count; ++i) {
            normals_[i] = {};
            limits_[i] = std::numeric_limits<float>::infinity();
        }
        for (std::uint32_t i = 0; i < piece_.triangle_count; ++i) {
            const Face face = piece_.triangles[i];
            const Double3 normal = piece_.normal(face);
            for (const std::uint32_t vertex : face) {
                normals_[vertex] = normals_[vertex] + normal;
            }
        }
    }

    DEXCUT_HD void limit_at_gap(std::uint32_t a, std::uint32_t b, int axis) {
        if (!has_gaps_) {
            find_normals();
            has_gaps_ = true;
        }
        const auto unit_normal = [&](std::uint32_t i) { return normals_[i] / greater(length(normals_[i]), 1.0); };
        // Every normal is within 60 degrees of some axis, so the lattice lines that graze the surface can be ignored.
        const double slope = magnitude(unit_normal(a)[axis] - unit_normal(b)[axis]) / 2;
        if (slope >= 0.5 && dot(unit_normal(a), unit_normal(b)) < facing_cosine) {
            const double width = slope * magnitude(piece_.vertices[a].place[axis] - piece_.vertices[b].place[axis]);
            limits_[a] = lesser(limits_[a], static_cast<float>(gap_share * width));
            limits_[b] = lesser(limits_[b], static_cast<float>(gap_share * width));
        }
    }

    PieceView piece_;
    Double3* normals_; ///< This and `limits_` are filled when the first gap is found.
    float* limits_;
    std::uint32_t* unmeasured_;
    Workspace work_;
    std::uint32_t count_ = 0; ///< The number of vertices in `unmeasured_`.
    bool has_gaps_ = false;
};

} // namespace dexcut::simplification
