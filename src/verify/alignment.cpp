#include "verify/alignment.hpp"

#include "base/threads.hpp"
#include "verify/alignment/candidates.hpp"
#include "verify/alignment/refinement.hpp"

#include <algorithm>
#include <numbers>

namespace dexcut {
namespace {

struct ScoredMotion {
    RigidMotion motion;
    double score = 0;
};

/// Calls `work` for each of the items on all threads, and returns the results with the best first.
template <class Item, class Work> std::vector<ScoredMotion> ranked(const std::vector<Item>& items, Work work) {
    std::vector<ScoredMotion> results =
        map_ranges(items.size(), 1, [&](std::size_t index, std::size_t) -> ScoredMotion { return work(items[index]); });
    std::ranges::stable_sort(results, std::greater(), &ScoredMotion::score);
    return results;
}

class Aligner {
  public:
    Aligner(const Solid& design, const Bvh& tree, SurfaceSamples part, double spacing, double part_size)
        : tree_(tree), bounds_(design.bounds()), spacing_(spacing),
          cell_(std::max({largest(bounds_.size()) / 32, part_size / 96, 1.5 * spacing})), part_(std::move(part)),
          design_(samples_of(design.mesh(), 20'000)), few_(balanced(thinned(design_, cell_ / 2), 40)),
          many_(balanced(design_, 300)), far_(thinned(part_, cell_ / 2), 1.5 * cell_), near_(part_, 1.5 * spacing) {
        few_ = few_.size() > 1500 ? balanced(few_, 5) : few_;
    }

    std::vector<ScoredMotion> rough_fits() const {
        std::vector<RigidMotion> motions = rough_motions(design_, part_, cell_, 72);
        motions.insert(motions.begin(), RigidMotion{});
        return ranked(motions, [&](const RigidMotion& rough) { return refined(fit_to_samples(rough, few_, far_)); });
    }

    /// A round part fits at any angle but for its holes, which have too few votes.
    ScoredMotion best_spin(const RigidMotion& motion) const {
        constexpr int steps = 180;
        const Double3 axis = motion.turn * axes_of_faces(design_).x;
        const Double3 centre = motion(centroid_of(design_));
        std::vector<RigidMotion> spun;
        for (int step = 0; step < steps; ++step) {
            const Mat3 turn = Rotation::about(axis, 2 * std::numbers::pi * step / steps).matrix();
            spun.push_back(RigidMotion{turn, centre - turn * centre} * motion);
        }
        std::vector<ScoredMotion> best = ranked(spun, [&](const RigidMotion& each) {
            return ScoredMotion{each, share_on_part(each, few_, 1.5)};
        });
        best.resize(16);
        return ranked(best, [&](const ScoredMotion& each) { return refined(fit_to_samples(each.motion, few_, far_)); })
            .front();
    }

    /// Its score is the number of the part's samples on the design, less those inside it.
    ScoredMotion exact_fit(const RigidMotion& rough) const {
        const SurfaceSamples some = balanced(part_, 1000);
        RigidMotion motion = fit_to_design(rough, tree_, some, spacing_, true);
        // A design is mostly drawn square to the machine, and is then to be placed exactly so.
        const Mat3 square{rounded(motion.turn.x), rounded(motion.turn.y), rounded(motion.turn.z)};
        if (length(square.x - motion.turn.x) + length(square.y - motion.turn.y) <
            0.02 / length(bounds_.size()) + 2e-4) {
            motion = fit_to_design({square, motion(bounds_.centre()) - square * bounds_.centre()}, tree_, some,
                                   spacing_, false);
        }
        const double tolerance = spacing_ / 8;
        const RigidMotion back = motion.inverse();
        double score = 0;
        for (const SurfaceSample& sample : part_) {
            const double gap = distance_to_design(tree_, back(sample.point));
            score += gap < -tolerance ? -1 : 1 / (1 + std::pow(gap / tolerance, 4));
        }
        return {motion, score};
    }

    /// Returns the greatest distance between the places to which two motions take the design.
    double distance_between(const RigidMotion& one, const RigidMotion& other) const {
        double most = 0;
        for (int corner = 0; corner < 8; ++corner) {
            most = std::max(most, length(one(bounds_.corner(corner)) - other(bounds_.corner(corner))));
        }
        return most;
    }

    double matched_share(const RigidMotion& motion) const { return share_on_part(motion, design_, 0.5); }

  private:
    /// `slack` is the distance, in spacings, at which a sample counts half.
    double share_on_part(const RigidMotion& motion, const SurfaceSamples& samples, double slack) const {
        double sum = 0;
        for (const SurfaceSample& sample : samples) {
            const SurfaceSample moved{motion(sample.point), motion.turn * sample.normal};
            if (const SurfaceSample* nearest = near_.to(moved)) {
                sum += 1 / (1 + std::pow(dot(nearest->normal, nearest->point - moved.point) / (slack * spacing_), 2));
            }
        }
        return sum / static_cast<double>(samples.size());
    }

    ScoredMotion refined(const RigidMotion& rough) const {
        const RigidMotion motion = fit_to_samples(rough, few_, near_);
        return {motion, share_on_part(motion, many_, 0.25)};
    }

    const Bvh& tree_;
    Box bounds_;
    double spacing_;
    double cell_;
    SurfaceSamples part_;
    SurfaceSamples design_;
    SurfaceSamples few_; ///< This and the next are some of the design's samples.
    SurfaceSamples many_;
    NearestSample far_;
    NearestSample near_;
};

} // namespace

Alignment align(const Solid& design, const Bvh& tree, const Stock& stock, const std::function<void()>& poll) {
    constexpr std::size_t most_finalists = 10;
    double spacing = 0;
    SurfaceSamples part = samples_of(stock, spacing);
    if (part.empty()) {
        return {};
    }
    const Aligner aligner(design, tree, std::move(part), spacing, largest(stock.lattice().bounds.size()));
    std::vector<ScoredMotion> fits = aligner.rough_fits();
    poll();
    for (std::size_t i = 0; i < 4; ++i) {
        fits.push_back(aligner.best_spin(fits[i].motion));
    }
    std::ranges::stable_sort(fits, std::greater(), &ScoredMotion::score);
    poll();

    const auto size_of = [&](const ScoredMotion& fit) { return aligner.distance_between(fit.motion, {}); };
    std::vector<RigidMotion> finalists;
    const auto consider = [&](const ScoredMotion& fit) {
        const auto is_same = [&](const RigidMotion& known) {
            return aligner.distance_between(known, fit.motion) < spacing;
        };
        if (finalists.size() < most_finalists && fit.score > 0.8 * fits.front().score &&
            std::ranges::none_of(finalists, is_same)) {
            finalists.push_back(fit.motion);
        }
    };
    consider(std::ranges::min(fits, {}, size_of));
    std::ranges::for_each(fits, consider);
    std::vector<ScoredMotion> exact =
        ranked(finalists, [&](const RigidMotion& each) { return aligner.exact_fit(each); });
    if (exact.empty()) {
        return {};
    }
    const double best = exact.front().score;
    std::erase_if(exact, [&](const ScoredMotion& fit) { return fit.score < best - 2e-4 * std::abs(best); });
    const RigidMotion motion = std::ranges::min(exact, {}, size_of).motion;
    return {motion, aligner.matched_share(motion)};
}

} // namespace dexcut
