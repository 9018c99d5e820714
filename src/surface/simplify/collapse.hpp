// Simplifies a piece by edge collapses, and chooses their order. Each removes one vertex by moving it onto a neighbour.
//
// Drifts (surface/simplify/drift.hpp) add up, so the order decides how far a face can be simplified before its
// allowance is spent. Three rules keep the sum small, even on a face that is millions of steps wide and flat only to
// within a few steps:
//   - The vertices removed in one pass share no triangle, so each pass adds only one term to the sum.
//   - Of an edge's two vertices, the one nearer to the mean of the planes around them is kept, so the terms shrink.
//   - Small triangles are removed before large ones, and triangles grow only gradually away from the border. So the
//     large terms of the vertices near the border are never added to the long sums of the interior ones.
#pragma once

#include "compute/warp.hpp"
#include "stock/grid.hpp"
#include "surface/simplify/clearance.hpp"
#include "surface/simplify/removal.hpp"

#include <type_traits>

namespace dexcut::simplification {

/// The most neighbours that a vertex may have to be removed from a leaf of the octree, or from any larger cube. The
/// first is small because a GPU keeps a star for each thread.
constexpr int leaf_valence = 12;
constexpr int max_valence = 32;

/// Locked vertices are not changed. Vertices that must wait for them are left awake, to be tried again in a larger
/// piece.
///
/// The vertices are visited one after another. If `LooksAhead` is set, the lanes first study the next 32 stars side by
/// side, which is most of the work. A star that has changed by its turn must wait for the next pass in any case, so
/// looking ahead does not affect the result.
template <int Most, bool LooksAhead> class Collapser {
  public:
    DEXCUT_HD Collapser(const PieceView& piece, const Links& links, Workspace work)
        : piece_(piece), links_(links), shared_(*work.take<Shared>(1)), states_(work.take<State>(piece.vertex_count)),
          queue_(work.take<std::uint32_t>(piece.vertex_count)), due_(work.take<std::uint32_t>(piece.vertex_count)),
          could_drag_(work.take<std::uint32_t>(piece.vertex_count)) {}

    template <class Warp> DEXCUT_HD void run(Warp warp) {
        std::conditional_t<LooksAhead, typename Warp::template Lanes<Removal<Most>>, Removal<Most>> removals;
        DEXCUT_NO_UNROLL
        for (int round = 0; round < 2; ++round) {
            drags_ = round == 1;
            warp.once([&] { drags_ ? wake_for_drags() : start(); });
            for (largest_area_ = cell_area; shared_.queued != 0; ++pass_) {
                run_pass(warp, removals);
                largest_area_ = greater(largest_area_ * pass_growth, shared_.least_area);
            }
        }
    }

  private:
    static constexpr float cell_area = float{steps_per_cell} * steps_per_cell;
    static constexpr float unlimited = std::numeric_limits<float>::infinity();
    /// The factor by which the largest area that a removable vertex may have grows from one pass to the next.
    static constexpr float pass_growth = 1.3F;
    /// The factor by which that area grows with each ring of vertices away from the locked ones.
    static constexpr float ring_growth = 3;
    static constexpr int max_made_valence = 24;

    struct State {
        float area = 0;          ///< The area of the input surface that has been merged into the vertex.
        float limit = unlimited; ///< A neighbour with more area than this stays until the border is unlocked.
        std::uint32_t changed_in = 0;
        std::uint32_t seen_in = 0;
        bool queued = false;
        bool could_drag = false;
    };

    /// What the lanes of a warp pass on to each other.
    struct Shared {
        std::uint32_t queued = 0;
        std::uint32_t could_drag = 0;
        std::uint32_t check = 0;
        float least_area = 0; ///< Among the vertices that are due in this pass.
        std::array<std::uint32_t, warp_lanes + 1> starts{};
    };

    DEXCUT_HD void start() const {
        shared_ = {};
        for (std::uint32_t vertex = 0; vertex < piece_.vertex_count; ++vertex) {
            const PieceVertex& own = piece_.vertices[vertex];
            states_[vertex] = {static_cast<float>(piece_.quadrics[vertex].area()),
                               own.is_locked() ? ring_growth * cell_area : unlimited};
            if (own.awake && links_.leaving[vertex] != nothing) {
                wake(vertex);
            }
        }
    }

    DEXCUT_HD void wake_for_drags() const {
        for (std::uint32_t i = 0; i < shared_.could_drag; ++i) {
            if (links_.leaving[could_drag_[i]] != nothing) {
                wake(could_drag_[i]);
            }
        }
    }

    DEXCUT_HD void wake(std::uint32_t vertex) const {
        if (piece_.vertices[vertex].is_free() && !states_[vertex].queued) {
            states_[vertex].queued = true;
            queue_[shared_.queued++] = vertex;
        }
    }

    DEXCUT_HD bool must_wait(std::uint32_t vertex) const {
        return states_[vertex].changed_in == pass_ || states_[vertex].area > largest_area_;
    }

    template <class Warp, class Removals> DEXCUT_HD void run_pass(Warp warp, Removals& removals) {
        const std::uint32_t count = shared_.queued;
        std::uint32_t* const due = queue_;
        queue_ = due_;
        due_ = due;
        warp.once([&] {
            shared_.queued = 0;
            shared_.least_area = unlimited;
        });
        if constexpr (LooksAhead) {
            for (std::uint32_t first = 0; first < count;) {
                first = take_turns(warp, first, count, removals);
            }
        } else {
            for (std::uint32_t i = 0; i < count; ++i) {
                take_turn(due[i], removals);
            }
        }
    }

    /// Gives each lane one of the due vertices from `first` on that need not wait, and those before it that must.
    /// Returns the index after the last.
    template <class Warp, class Removals>
    DEXCUT_HD std::uint32_t take_turns(Warp warp, std::uint32_t first, std::uint32_t count, Removals& removals) const {
        std::array<std::uint32_t, warp_lanes + 1>& starts = shared_.starts;
        const int lanes = warp.share([&] {
            int taken = 0;
            starts[0] = first;
            for (std::uint32_t i = first; i < count && taken < warp_lanes; ++i) {
                if (i + 1 == count || !must_wait(due_[i])) {
                    starts[++taken] = i + 1;
                }
            }
            return taken;
        });
        const std::uint32_t past = starts[lanes];
        warp.each_of(bits_below(lanes), [&](int lane) { study(due_[starts[lane + 1] - 1], removals[lane]); });
        warp.each_in_turn(bits_below(lanes), [&](int lane) {
            for (std::uint32_t i = starts[lane]; i < starts[lane + 1]; ++i) {
                take_turn(due_[i], removals[lane]);
            }
        });
        return past;
    }

    DEXCUT_HD void study(std::uint32_t vertex, Removal<Most>& removal) const {
        if (!must_wait(vertex)) {
            removal.gather(piece_, links_, vertex);
            if (removal.is_possible()) {
                removal.choose_slide(piece_, [](int) { return true; });
            }
        }
    }

    DEXCUT_HD void take_turn(std::uint32_t vertex, Removal<Most>& removal) const {
        shared_.least_area = lesser(shared_.least_area, states_[vertex].area);
        if (must_wait(vertex)) {
            queue_[shared_.queued++] = vertex;
            return;
        }
        states_[vertex].queued = false;
        if (!LooksAhead) {
            removal.gather(piece_, links_, vertex);
        }
        piece_.vertices[vertex].awake =
            removal.is_possible() ? visit(vertex, removal) : removal.has_too_many() && Most < max_valence;
    }

    /// Returns whether the vertex is worth trying again in a larger piece.
    DEXCUT_HD bool visit(std::uint32_t vertex, Removal<Most>& removal) const {
        State& state = states_[vertex];
        float limit = unlimited;
        bool by_border = false;
        for (int i = 0; i < removal.star.size; ++i) {
            limit = lesser(limit, states_[removal.ring[i]].limit);
            by_border = by_border || piece_.vertices[removal.ring[i]].is_locked();
        }
        if (state.area > limit) {
            state.limit = limit * ring_growth;
            return true;
        }
        const auto accepts = [&](int target) { return stays_manifold(removal, target); };
        const int slide = removal.choose_slide(piece_, accepts);
        const int target = slide != removal.none ? slide : removal.choose_drag(accepts);
        if (target != removal.none && (target == slide || drags_)) {
            collapse(vertex, removal, target);
            return false;
        }
        if (target != removal.none && !state.could_drag) {
            state.could_drag = true;
            could_drag_[shared_.could_drag++] = vertex;
        }
        return by_border;
    }

    /// Tests the link condition of Dey and others (1999): the edge's two vertices share only the two neighbours beside
    /// it, and are not on a tetrahedron. This also preserves the genus and the shells. It also refuses to leave more
    /// than `max_made_valence` neighbours at the target, unless the removed vertex has at most four.
    DEXCUT_HD bool stays_manifold(const Removal<Most>& removal, int target) const {
        const std::uint32_t check = ++shared_.check;
        const int size = removal.star.size;
        for (int i = 0; i < size; ++i) {
            states_[removal.ring[i]].seen_in = check;
        }
        const std::uint32_t first = links_.leaving[removal.ring[target]];
        std::uint32_t side = first;
        int shared = 0;
        int valence = size - 4;
        do {
            shared += states_[links_.end_of(side)].seen_in == check ? 1 : 0;
            ++valence;
            side = links_.turned(side);
        } while (side != first);
        return shared == 2 && valence >= 3 && (valence <= max_made_valence || size <= 4);
    }

    DEXCUT_HD void collapse(std::uint32_t vertex, const Removal<Most>& removal, int target) const {
        const int size = removal.star.size;
        const auto side_after = [&](int i) {
            return removal.sides[target + i < size ? target + i : target + i - size];
        };
        const std::uint32_t kept = removal.ring[target];
        const auto pair = [&](std::uint32_t inner, std::uint32_t vanishing) {
            const std::uint32_t outer = links_.twins[next_side(vanishing)];
            links_.twins[inner] = outer;
            links_.twins[outer] = inner;
            links_.leaving[links_.start_of(inner)] = inner;
            links_.leaving[links_.start_of(outer)] = outer;
            piece_.triangles[vanishing / 4][0] = nothing;
        };
        for (int i = 0; i < size; ++i) {
            links_.start_of(removal.sides[i]) = kept;
            piece_.drifts[removal.sides[i] / 4] = removal.drifts[i];
            states_[removal.ring[i]].changed_in = pass_;
            wake(removal.ring[i]);
        }
        pair(side_after(1), side_after(0));
        pair(previous_side(side_after(size - 2)), side_after(size - 1));
        piece_.quadrics[kept] += piece_.quadrics[vertex].seen_from(removal.star.spokes[target]);
        links_.leaving[vertex] = nothing;
        states_[kept].area += states_[vertex].area;
    }

    PieceView piece_;
    Links links_;
    Shared& shared_;
    State* states_;
    std::uint32_t* queue_;
    std::uint32_t* due_;
    std::uint32_t* could_drag_;
    /// Whether `Star::drags_to` may be used. It is allowed only when no collapse by `Star::slides_to` is left, since
    /// most tiny triangles can be removed by a slide once their neighbours have gone.
    bool drags_ = false;
    std::uint32_t pass_ = 1;
    float largest_area_ = 0; ///< A vertex with more area than this waits for a later pass.
};

/// Returns the space of the cube that is `width` steps wide and has this place among those of its size.
DEXCUT_HD Box cube_box(Int3 place, double width) {
    const Double3 low = place.as<double>() * width - Double3{half_cell, half_cell, half_cell};
    return {low, low + Double3{width, width, width}};
}

/// Simplifies the piece that lies in `cube`. The tolerance must be above 0.
template <int Most, bool LooksAhead = false, class Warp = SerialWarp>
DEXCUT_HD void collapse_edges(const PieceView& piece, const Box& cube, double tolerance, Workspace work,
                              Warp warp = {}) {
    const Links links(piece, work);
    warp.once([&] {
        const bool is_open = links.find(piece, work);
        ClearanceGauge(piece, work).measure(cube, is_open, tolerance);
    });
    Collapser<Most, LooksAhead>(piece, links, work).run(warp);
}

} // namespace dexcut::simplification
