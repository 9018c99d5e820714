// Chooses the order of the edge collapses.
//
// Drifts (surface/simplify/drift.hpp) add up, so the order decides how far a face can be simplified before its
// allowance is spent. Three rules keep the sum small, even on a face that is millions of steps wide and flat only to
// within a few steps:
//   - The vertices removed in one pass share no triangle, so each pass adds only one term to the sum.
//   - Of an edge's two vertices, the one nearer to the mean of the planes around them is kept, so the terms shrink.
//   - Small triangles are removed before large ones, and triangles grow only gradually away from the border. So the
//     large terms of the vertices near the border are never added to the long sums of the interior ones.
#include "surface/simplify/collapse.hpp"

#include "stock/grid.hpp"
#include "surface/simplify/star.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace dexcut::simplification {
namespace {

constexpr float cell_area = float{steps_per_cell} * steps_per_cell;
constexpr float unlimited = std::numeric_limits<float>::infinity();
/// The factor by which the largest area that a removable vertex may have grows from one pass to the next.
constexpr float pass_growth = 1.3F;
/// The factor by which that area grows with each ring of vertices away from the locked ones.
constexpr float ring_growth = 3;

/// Costs are mean squared distances, in steps. This is the cost of each squared step of an edge's length, which matters
/// only where the surface is flat.
constexpr double length_cost = 1e-12;
/// Neighbours are tried if their cost is at most `cost_factor` times the cheapest, plus `cost_slack`.
constexpr double cost_factor = 4;
constexpr double cost_slack = 256;
/// A vertex moves onto a neighbour unless moving the neighbour onto the vertex is cheaper by this factor.
constexpr double reverse_factor = 2;
constexpr int max_tries = 6;
constexpr int max_made_valence = 24;

class Collapser {
  public:
    Collapser(Piece& piece, Links links) : piece_(piece), links_(std::move(links)), states_(piece.vertices.size()) {
        for (std::uint32_t vertex = 0; vertex < states_.size(); ++vertex) {
            PieceVertex& own = piece_.vertices[vertex];
            states_[vertex].area = static_cast<float>(piece_.quadrics[vertex].area());
            if (own.is_locked()) {
                states_[vertex].limit = ring_growth * cell_area;
            } else if (own.awake && links_.leaving[vertex] != nothing) {
                wake(vertex);
            }
        }
    }

    void run() {
        run_passes();
        drags_ = true;
        for (const std::uint32_t vertex : could_drag_) {
            if (links_.leaving[vertex] != nothing) {
                wake(vertex);
            }
        }
        run_passes();
    }

  private:
    struct State {
        float area = 0;          ///< The area of the input surface that has been merged into the vertex.
        float limit = unlimited; ///< A neighbour with more area than this stays until the border is unlocked.
        std::uint32_t changed_in = 0;
        std::uint32_t seen_in = 0;
        bool queued = false;
    };

    void run_passes() {
        std::vector<std::uint32_t> due;
        for (float largest_area = cell_area; !queue_.empty(); ++pass_) {
            due.swap(queue_);
            queue_.clear();
            float least_area = unlimited;
            for (const std::uint32_t vertex : due) {
                State& state = states_[vertex];
                least_area = lesser(least_area, state.area);
                if (state.changed_in == pass_ || state.area > largest_area) {
                    queue_.push_back(vertex);
                } else {
                    state.queued = false;
                    visit(vertex);
                }
            }
            largest_area = greater(largest_area * pass_growth, least_area);
        }
    }

    std::uint32_t& start_of(std::uint32_t side) { return piece_.triangles[side / 4][side % 4]; }
    std::uint32_t turned(std::uint32_t side) const { return links_.twins[previous_side(side)]; }

    void wake(std::uint32_t vertex) {
        if (piece_.vertices[vertex].is_free() && !states_[vertex].queued) {
            states_[vertex].queued = true;
            queue_.push_back(vertex);
        }
    }

    /// Collects the triangles around a vertex. Returns false if it has too many, or fewer than three.
    bool gather(std::uint32_t vertex) {
        const Int3 place = piece_.vertices[vertex].place;
        const std::uint32_t first = links_.leaving[vertex];
        std::uint32_t side = first;
        int count = 0;
        do {
            sides_[count] = side;
            ring_[count] = start_of(next_side(side));
            star_.spokes[count] = (piece_.vertices[ring_[count]].place - place).as<double>();
            side = turned(side);
        } while (++count < max_valence && side != first);
        star_.size = count;
        return side == first && count >= 3;
    }

    void visit(std::uint32_t vertex) {
        piece_.vertices[vertex].awake = false;
        if (!gather(vertex)) {
            return;
        }
        float limit = unlimited;
        bool by_border = false;
        for (int i = 0; i < star_.size; ++i) {
            limit = lesser(limit, states_[ring_[i]].limit);
            by_border = by_border || piece_.vertices[ring_[i]].is_locked();
        }
        if (states_[vertex].area > limit) {
            states_[vertex].limit = limit * ring_growth;
            piece_.vertices[vertex].awake = true;
        } else if (const std::optional<int> target = choose_target(vertex)) {
            collapse(vertex, *target);
        } else {
            piece_.vertices[vertex].awake = by_border;
        }
    }

    /// Returns the cheapest neighbour that the vertex may move onto, and leaves that collapse's drifts in `drifts_`.
    std::optional<int> choose_target(std::uint32_t vertex) {
        const Quadric& quadric = piece_.quadrics[vertex];
        const double area = quadric.area();
        double least = Box::far;
        for (int i = 0; i < star_.size; ++i) {
            const Double3 spoke = star_.spokes[i];
            costs_[i] = quadric.at(spoke) + length_cost * area * dot(spoke, spoke);
            least = lesser(least, costs_[i]);
        }
        // If the cheapest collapse is not possible yet, do not take a much worse one. That would use up the error
        // allowance that the cheapest one needs later.
        const double most = cost_factor * least + cost_slack * area;
        std::array<int, max_tries> tried{};
        int tries = 0;
        while (tries < max_tries) {
            const int target = cheapest();
            if (std::exchange(costs_[target], Box::far) > most) {
                break;
            }
            if (!piece_.vertices[ring_[target]].is_free() || reverse_is_better(vertex, target)) {
                continue;
            }
            if (tries == 0) {
                examine();
            }
            if (star_.slides_to(target, drifts_) && stays_manifold(target)) {
                return target;
            }
            tried[tries++] = target;
        }
        for (const int target : std::span(tried).first(tries)) {
            if (star_.drags_to(target, drifts_) && stays_manifold(target)) {
                if (drags_) {
                    return target;
                }
                could_drag_.push_back(vertex);
            }
        }
        return {};
    }

    int cheapest() const {
        int best = 0;
        double least = costs_[0];
        for (int i = 1; i < star_.size; ++i) {
            best += static_cast<int>(costs_[i] < least) * (i - best);
            least = lesser(least, costs_[i]);
        }
        return best;
    }

    /// Returns whether it would be better for the neighbour to move onto the vertex.
    bool reverse_is_better(std::uint32_t vertex, int target) const {
        const Quadric& own = piece_.quadrics[vertex];
        const Quadric& other = piece_.quadrics[ring_[target]];
        const Double3 spoke = star_.spokes[target];
        // A neighbour inside a cluster of tiny triangles (see surface/simplify/star.hpp) has no space
        // to move.
        if (dot(spoke, spoke) <= tiny_edge_steps * tiny_edge_steps && other.area() < own.area() / 100) {
            return false;
        }
        return own.at(spoke) + other.at_vertex() >
               reverse_factor * (own.at_vertex() + other.at(-spoke)) + 1e-3 * own.area();
    }

    void examine() {
        for (int i = 0; i < star_.size; ++i) {
            star_.drifts[i] = piece_.drifts[sides_[i] / 4];
        }
        star_.examine();
    }

    /// Tests the link condition of Dey and others (1999): the edge's two vertices share only the two neighbours beside
    /// it, and are not on a tetrahedron. This also preserves the genus and the shells. It also refuses to leave more
    /// than `max_made_valence` neighbours at the target, unless the removed vertex has at most four.
    bool stays_manifold(int target) {
        ++check_;
        for (int i = 0; i < star_.size; ++i) {
            states_[ring_[i]].seen_in = check_;
        }
        const std::uint32_t first = links_.leaving[ring_[target]];
        std::uint32_t side = first;
        int shared = 0;
        int valence = star_.size - 4;
        do {
            shared += states_[start_of(next_side(side))].seen_in == check_ ? 1 : 0;
            ++valence;
            side = turned(side);
        } while (side != first);
        return shared == 2 && valence >= 3 && (valence <= max_made_valence || star_.size <= 4);
    }

    void collapse(std::uint32_t vertex, int target) {
        const auto at = [&](int i) { return (target + i) % star_.size; };
        const std::uint32_t kept = ring_[target];
        const auto pair = [&](std::uint32_t inner, std::uint32_t vanishing) {
            const std::uint32_t outer = links_.twins[next_side(vanishing)];
            links_.twins[inner] = outer;
            links_.twins[outer] = inner;
            links_.leaving[start_of(inner)] = inner;
            links_.leaving[start_of(outer)] = outer;
            piece_.triangles[vanishing / 4][0] = nothing;
        };
        for (int i = 0; i < star_.size; ++i) {
            start_of(sides_[i]) = kept;
            piece_.drifts[sides_[i] / 4] = drifts_[i];
            states_[ring_[i]].changed_in = pass_;
            wake(ring_[i]);
        }
        pair(sides_[at(1)], sides_[target]);
        pair(previous_side(sides_[at(star_.size - 2)]), sides_[at(star_.size - 1)]);
        piece_.quadrics[kept] += piece_.quadrics[vertex].seen_from(star_.spokes[target]);
        links_.leaving[vertex] = nothing;
        states_[kept].area += states_[vertex].area;
    }

    Piece& piece_;
    Links links_;
    std::vector<State> states_;
    std::vector<std::uint32_t> queue_;
    /// Whether `Star::drags_to` may be used. It is allowed only when no collapse by `Star::slides_to` is left, since
    /// most tiny triangles can be removed by a slide once their neighbours have gone.
    bool drags_ = false;
    std::vector<std::uint32_t> could_drag_;
    std::uint32_t pass_ = 1;
    std::uint32_t check_ = 0;

    // These describe the vertex that is being visited.
    Star star_;
    Ring<std::uint32_t> sides_{}; ///< The side from the vertex to each neighbour.
    Ring<std::uint32_t> ring_{};
    Ring<double> costs_{};
    Ring<Drift> drifts_;
};

} // namespace

void collapse_edges(Piece& piece, Links links) { Collapser(piece, std::move(links)).run(); }

} // namespace dexcut::simplification
