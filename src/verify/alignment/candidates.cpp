// Each surface has three sets of axes that it may share with the other: those that it is given in, those of its largest
// faces, and its principal axes. Each pair of sets can be matched in 24 ways. Under each such rotation, all pairs of
// samples that face the same way vote for the translation between them, as in a Hough transform.
#include "verify/alignment/candidates.hpp"

#include "base/threads.hpp"
#include "geometry/least_squares.hpp"

#include <algorithm>
#include <map>

namespace dexcut {
namespace {

struct VotedMotion {
    RigidMotion motion;
    int votes;
};

std::array<Mat3, 3> likely_axes(const SurfaceSamples& samples) {
    const Double3 centroid = centroid_of(samples);
    std::vector<Double3> offsets(samples.size());
    std::ranges::transform(samples, offsets.begin(), [&](const SurfaceSample& each) { return each.point - centroid; });
    return {Mat3{}, axes_of_faces(samples), principal_axes(offsets)};
}

std::vector<Mat3> likely_turns(const SurfaceSamples& design, const SurfaceSamples& part) {
    const std::array<Mat3, 3> design_axes = likely_axes(design);
    std::vector<Mat3> turns;
    for (const Mat3& to : likely_axes(part)) {
        for (const Mat3& from : design_axes) {
            for (int quarters = 0; quarters < 64; ++quarters) {
                const Double3 degrees = Int3{quarters % 4, quarters / 4 % 4, quarters / 16}.as<double>() * 90;
                const Mat3 turn = to.transposed() * RigidMotion::of(degrees, {}).turn * from;
                const auto is_alike = [&](const Mat3& known) {
                    return dot(known.x, turn.x) + dot(known.y, turn.y) + dot(known.z, turn.z) > 2.998;
                };
                if (std::ranges::none_of(turns, is_alike)) {
                    turns.push_back(turn);
                }
            }
        }
    }
    return turns;
}

/// Counts the votes for the place of the design's centroid.
class TranslationVotes {
  public:
    TranslationVotes(const Box& region, double cell)
        : low_(region.low), cell_(cell), size_((region.size() / cell).as<int>() + Int3{2, 2, 2}),
          votes_(static_cast<std::size_t>(size_.x) * size_.y * size_.z) {}

    /// The vote goes to all eight corners of its cell, so that a peak is never split.
    void add(Double3 place) {
        const Double3 at = (place - low_) / cell_;
        if (smallest(at) < 0 || smallest(size_.as<double>() - at) <= 1) {
            return;
        }
        for (int corner = 0; corner < 8; ++corner) {
            ++votes_[index(at.as<int>() + Int3{corner & 1, corner >> 1 & 1, corner >> 2})];
        }
    }

    /// Returns the place with the most votes and their number, and forgets the votes round it.
    std::pair<Double3, int> take_peak() {
        const auto most = std::ranges::max_element(votes_);
        const auto number = static_cast<int>(most - votes_.begin());
        const Int3 peak{number % size_.x, number / size_.x % size_.y, number / size_.x / size_.y};
        const int count = *most;
        for (int near = 0; near < 27; ++near) {
            const Int3 at = peak + Int3{near % 3 - 1, near / 3 % 3 - 1, near / 9 - 1};
            votes_[index(lowest(highest(at, {}), size_ - Int3{1, 1, 1}))] = 0;
        }
        return {low_ + peak.as<double>() * cell_, count};
    }

  private:
    std::size_t index(Int3 at) const { return (static_cast<std::size_t>(at.z) * size_.y + at.y) * size_.x + at.x; }

    Double3 low_;
    double cell_;
    Int3 size_;
    std::vector<int> votes_;
};

} // namespace

Double3 centroid_of(const SurfaceSamples& samples) {
    Double3 sum;
    for (const SurfaceSample& sample : samples) {
        sum = sum + sample.point;
    }
    return sum / static_cast<double>(samples.size());
}

Mat3 axes_of_faces(const SurfaceSamples& samples) {
    std::map<std::array<int, 3>, Double3> sums;
    for (const SurfaceSample& sample : samples) {
        const Double3 normal = dot(sample.normal, Double3{0.31, 0.53, 0.79}) < 0 ? -sample.normal : sample.normal;
        const Int3 bin = rounded(normal * 50).as<int>();
        Double3& sum = sums[{bin.x, bin.y, bin.z}];
        sum = sum + normal;
    }
    const auto commonest = [&](Double3 unlike, Double3 otherwise) {
        for (const auto& [bin, sum] : sums) {
            otherwise =
                length(sum) > length(otherwise) && std::abs(dot(normalized(sum), unlike)) < 0.7 ? sum : otherwise;
        }
        return normalized(otherwise - unlike * dot(otherwise, unlike));
    };
    const Double3 first = commonest({}, {0, 0, 0.5});
    const Double3 second = commonest(first, std::abs(first.x) < 0.7 ? Double3{0.5, 0, 0} : Double3{0, 0.5, 0});
    return {first, second, cross(first, second)};
}

std::vector<RigidMotion> rough_motions(const SurfaceSamples& design, const SurfaceSamples& part, double cell,
                                       std::size_t count) {
    const Double3 centroid = centroid_of(design);
    const SurfaceSamples voters = balanced(thinned(design, cell), 100);
    std::map<int, std::vector<Double3>> by_direction;
    Box region;
    for (const SurfaceSample& sample : thinned(part, cell)) {
        by_direction[direction_bin(sample.normal)].push_back(sample.point);
        region.include(sample.point);
    }
    const std::vector<Mat3> turns = likely_turns(design, part);
    std::vector<VotedMotion> voted = flat_map_ranges(turns.size(), 1, [&](std::size_t index, std::size_t) {
        const Mat3& turn = turns[index];
        TranslationVotes votes(widened(region, 2 * cell), cell);
        for (const SurfaceSample& voter : voters) {
            if (const auto alike = by_direction.find(direction_bin(turn * voter.normal)); alike != by_direction.end()) {
                const Double3 offset = turn * (voter.point - centroid);
                std::ranges::for_each(alike->second, [&](Double3 point) { votes.add(point - offset); });
            }
        }
        std::vector<VotedMotion> peaks;
        for (int rank = 0; rank < 3; ++rank) {
            const auto [place, number] = votes.take_peak();
            peaks.push_back({{turn, place - turn * centroid}, number});
        }
        return peaks;
    });
    std::ranges::stable_sort(voted, std::greater(), &VotedMotion::votes);
    std::vector<RigidMotion> motions(std::min(count, voted.size()));
    std::ranges::transform(std::span(voted).first(motions.size()), motions.begin(), &VotedMotion::motion);
    return motions;
}

} // namespace dexcut
