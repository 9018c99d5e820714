// Chooses the neighbour onto which one vertex moves when it is removed. It changes nothing in the piece.
#pragma once

#include "surface/simplify/links.hpp"
#include "surface/simplify/star.hpp"

namespace dexcut::simplification {

/// The vertex may have up to `Most` neighbours. A target is the index of one of them in `ring`.
template <int Most> class Removal {
  public:
    template <class T> using Ring = std::array<T, Most>;
    static constexpr int none = -1;

    Star<Most> star;
    Ring<std::uint32_t> sides{}; ///< The side from the vertex to each neighbour.
    Ring<std::uint32_t> ring{};
    Ring<Drift> drifts; ///< The drifts that the collapse which was chosen last would leave.

    /// Collects the triangles around a vertex.
    DEXCUT_HD void gather(const PieceView& piece, const Links& links, std::uint32_t vertex) {
        const Int3 place = piece.vertices[vertex].place;
        const std::uint32_t first = links.leaving[vertex];
        std::uint32_t side = first;
        int count = 0;
        do {
            sides[count] = side;
            ring[count] = links.end_of(side);
            star.spokes[count] = (piece.vertices[ring[count]].place - place).template as<double>();
            side = links.turned(side);
        } while (++count < Most && side != first);
        star.size = count;
        vertex_ = vertex;
        has_too_many_ = side != first;
        is_examined_ = false;
        slides_to_ = none;
        refused_ = 0;
    }

    DEXCUT_HD bool has_too_many() const { return has_too_many_; }
    /// The functions below may be called only if this is true.
    DEXCUT_HD bool is_possible() const { return !has_too_many_ && star.size >= 3; }

    /// Returns the cheapest target that the vertex may slide onto and that passes `accepts`, or `none`. What it learns
    /// about the star is kept, so a second call takes little time.
    template <class Accepts> DEXCUT_HD int choose_slide(const PieceView& piece, Accepts accepts) {
        const Quadric& quadric = piece.quadrics[vertex_];
        const double area = quadric.area();
        double least = Box::far;
        for (int i = 0; i < star.size; ++i) {
            const Double3 spoke = star.spokes[i];
            costs_[i] = quadric.at(spoke) + length_cost * area * dot(spoke, spoke);
            least = lesser(least, costs_[i]);
        }
        // If the cheapest collapse is not possible yet, do not take a much worse one. That would use up the error
        // allowance that the cheapest one needs later.
        const double most = cost_factor * least + cost_slack * area;
        for (tries_ = 0; tries_ < max_tries;) {
            const int target = take_cheapest(piece, most);
            if (target == none || (slides(piece, target) && accepts(target))) {
                return target;
            }
            tried_[tries_++] = target;
        }
        return none;
    }

    /// Returns the first of the targets that `choose_slide` has tried which the vertex may be dragged onto.
    template <class Accepts> DEXCUT_HD int choose_drag(Accepts accepts) {
        slides_to_ = none;
        for (int i = 0; i < tries_; ++i) {
            if (star.drags_to(tried_[i], drifts) && accepts(tried_[i])) {
                return tried_[i];
            }
        }
        return none;
    }

  private:
    /// Costs are mean squared distances, in steps. This is the cost of each squared step of an edge's length, which
    /// matters only where the surface is flat.
    static constexpr double length_cost = 1e-12;
    /// Neighbours are tried if their cost is at most `cost_factor` times the cheapest, plus `cost_slack`.
    static constexpr double cost_factor = 4;
    static constexpr double cost_slack = 256;
    /// A vertex moves onto a neighbour unless moving the neighbour onto the vertex is cheaper by this factor.
    static constexpr double reverse_factor = 2;
    static constexpr int max_tries = 6;

    DEXCUT_HD int cheapest() const {
        int best = 0;
        double least = costs_[0];
        for (int i = 1; i < star.size; ++i) {
            best += static_cast<int>(costs_[i] < least) * (i - best);
            least = lesser(least, costs_[i]);
        }
        return best;
    }

    /// Returns the cheapest target left that may stay where it is, or `none` if that costs more than `most`.
    DEXCUT_HD int take_cheapest(const PieceView& piece, double most) {
        int target = none;
        do {
            target = cheapest();
            target = costs_[target] <= most ? target : none;
            costs_[greater(target, 0)] = Box::far;
        } while (target != none && (!piece.vertices[ring[target]].is_free() || reverse_is_better(piece, target)));
        return target;
    }

    /// Returns whether it would be better for the neighbour to move onto the vertex.
    DEXCUT_HD bool reverse_is_better(const PieceView& piece, int target) const {
        const Quadric& own = piece.quadrics[vertex_];
        const Quadric& other = piece.quadrics[ring[target]];
        const Double3 spoke = star.spokes[target];
        // A neighbour inside a cluster of tiny triangles (see surface/simplify/star.hpp) has no space to move.
        if (dot(spoke, spoke) <= tiny_edge_steps * tiny_edge_steps && other.area() < own.area() / 100) {
            return false;
        }
        return own.at(spoke) + other.at_vertex() >
               reverse_factor * (own.at_vertex() + other.at(-spoke)) + 1e-3 * own.area();
    }

    DEXCUT_HD bool slides(const PieceView& piece, int target) {
        if (target == slides_to_ || has_bit(refused_, target)) {
            return target == slides_to_;
        }
        if (!is_examined_) {
            for (int i = 0; i < star.size; ++i) {
                star.drifts[i] = piece.drifts[sides[i] / 4];
            }
            star.examine();
            is_examined_ = true;
        }
        slides_to_ = star.slides_to(target, drifts) ? target : none;
        refused_ |= slides_to_ == none ? 1U << target : 0;
        return slides_to_ != none;
    }

    std::uint32_t vertex_ = 0;
    bool has_too_many_ = false;
    bool is_examined_ = false;
    int slides_to_ = none;      ///< The target whose slide `drifts` holds.
    std::uint32_t refused_ = 0; ///< A bit for each target that the vertex cannot slide onto.
    Ring<double> costs_{};
    std::array<int, max_tries> tried_{};
    int tries_ = 0;
};

} // namespace dexcut::simplification
