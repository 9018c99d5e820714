// The working copy of 32 rays that a warp holds while it subtracts segments from them. It covers one stretch, which is
// a range of depths along the rays, and is usually a whole tile.
#pragma once

#include "base/portable.hpp"
#include "cut/cutter_sweep/sweep_segment.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

struct HeldEnd {
    int depth;
    std::uint32_t source; ///< Identifies what made the end, so that its normal can be found later.
};

/// The most ends that a ray can hold. A stretch with more is split.
constexpr int held_capacity = 16;

template <class Warp> struct HeldEnds {
    std::array<typename Warp::template Lanes<int>, held_capacity> depths;
    std::array<typename Warp::template Lanes<std::uint32_t>, held_capacity> sources;

    DEXCUT_HD HeldEnd get(int lane, int i) const { return {depths[i][lane], sources[i][lane]}; }
    DEXCUT_HD void set(int lane, int i, HeldEnd end) {
        depths[i][lane] = end.depth;
        sources[i][lane] = end.source;
    }
};

/// A ray's ends are always paired, because material that continues past either limit of the stretch gets an end just
/// outside it. Nearly every ray has no more than two, so the first and the last are kept in lanes, and the array of
/// ends is valid only for a ray that has more.
template <class Warp> class HeldRays {
  public:
    template <class T> using Lanes = typename Warp::template Lanes<T>;

    static constexpr int beyond = 1 << 30;

    /// The ends are stored outside the class, because an array with a variable index would force all other members out
    /// of GPU registers.
    DEXCUT_HD explicit HeldRays(HeldEnds<Warp>& ends) : ends_(&ends) {}

    DEXCUT_HD int count(int lane) const { return count_[lane]; }
    DEXCUT_HD HeldEnd end(int lane, int i) const {
        return i == 0 ? HeldEnd{low_[lane], low_source_[lane]}
                      : (i == count_[lane] - 1 ? HeldEnd{high_[lane], high_source_[lane]} : ends_->get(lane, i));
    }
    /// Returns the source of each ray's first end, or of its last.
    DEXCUT_HD const Lanes<std::uint32_t>& sources(bool last) const { return last ? high_source_ : low_source_; }
    /// These return the depths of the first and the last end. A ray with no ends has `beyond` and `-beyond`.
    DEXCUT_HD int low(int lane) const { return low_[lane]; }
    DEXCUT_HD int high(int lane) const { return high_[lane]; }
    DEXCUT_HD bool changed(int lane) const { return state_[lane] != same; }
    /// Returns whether the ray needed more than `held_capacity` ends, in which case its ends are not valid.
    DEXCUT_HD bool overflowed(int lane) const { return state_[lane] >= overflow; }

    DEXCUT_HD void clear(int lane) {
        count_[lane] = 0;
        low_[lane] = beyond;
        high_[lane] = -beyond;
        state_[lane] = same;
    }

    DEXCUT_HD void remove_all(int lane) {
        const int state = pick(count_[lane] > 0, cut, same);
        clear(lane);
        state_[lane] = state;
    }

    DEXCUT_HD void append(int lane, HeldEnd end) {
        if (count_[lane] == held_capacity) {
            state_[lane] = overflow;
            return;
        }
        if (count_[lane] >= 2) {
            spill(lane);
            ends_->set(lane, count_[lane], end);
        }
        append_if(true, lane, end);
    }

    /// Works like `append`, without a branch. It keeps only the first and the last end, so a ray that gets more than
    /// two must be cleared.
    DEXCUT_HD void append_if(bool wanted, int lane, HeldEnd end) {
        const bool is_first = every(wanted, count_[lane] == 0);
        low_[lane] = pick(is_first, end.depth, low_[lane]);
        low_source_[lane] = pick(is_first, end.source, low_source_[lane]);
        high_[lane] = pick(wanted, end.depth, high_[lane]);
        high_source_[lane] = pick(wanted, end.source, high_source_[lane]);
        count_[lane] += pick(wanted, 1, 0);
    }

    DEXCUT_HD bool overlaps(int lane, int enter, int leave) const {
        return greater(enter, low_[lane]) < lesser(leave, high_[lane]);
    }

    /// Calls `visit(from, to)` for each interval of the ray's material between `enter` and `leave`.
    template <class Visit> DEXCUT_HD void each_overlap(int lane, int enter, int leave, Visit visit) const {
        const bool one = count_[lane] == 2;
        DEXCUT_NO_UNROLL
        for (int i = 0; i < count_[lane]; i += 2) {
            const int from = greater(enter, one ? low_[lane] : ends_->depths[i][lane]);
            const int to = lesser(leave, one ? high_[lane] : ends_->depths[i + 1][lane]);
            if (from < to) {
                visit(from, to);
            }
        }
    }

    /// Returns how many steps of material lie in the lanes' spans from `start` on, as a sum that the warp must reduce.
    DEXCUT_HD std::uint32_t overlap(Warp warp, const Lanes<int>& enter, const Lanes<int>& leave, int start) const {
        int steps = 0;
        warp.each([&](int lane) {
            const int from = greater(greater(enter[lane], start), low_[lane]);
            steps += pick(count_[lane] == 2, greater(lesser(leave[lane], high_[lane]), from) - from, 0);
        });
        warp.each_of(warp.ballot_independent([&](int lane) { return count_[lane] > 2; }), [&](int lane) {
            each_overlap(lane, greater(enter[lane], start), leave[lane], [&](int from, int to) { steps += to - from; });
        });
        return static_cast<std::uint32_t>(steps);
    }

    /// Removes each lane's steps from `enter` up to `leave`. Where a new end and an old one have the same depth, the
    /// old one is kept.
    DEXCUT_HD void subtract(Warp warp, const Lanes<int>& enter, const Lanes<int>& leave, std::uint32_t source) {
        const std::uint32_t hard = warp.ballot_independent([&](int lane) {
            const int low = low_[lane];
            const int high = high_[lane];
            const int hit = pick(greater(enter[lane], low) < lesser(leave[lane], high), 1, 0);
            const int keeps_low = pick(enter[lane] > low, 1, 0);
            const int keeps_high = pick(leave[lane] < high, 1, 0);
            const int easy = hit & pick(count_[lane] == 2, 1, 0) & ~(keeps_low & keeps_high);
            const bool raises = (easy & ~keeps_low) != 0;
            const bool lowers = (easy & ~keeps_high) != 0;
            low_[lane] = pick(raises, pick(lowers, beyond, leave[lane]), low);
            high_[lane] = pick(lowers, pick(raises, -beyond, enter[lane]), high);
            low_source_[lane] = pick(raises, source, low_source_[lane]);
            high_source_[lane] = pick(lowers, source, high_source_[lane]);
            count_[lane] = pick((easy & ~(keeps_low | keeps_high)) != 0, 0, count_[lane]);
            state_[lane] |= easy * cut;
            return hit != easy;
        });
        if (hard != 0) {
            subtract_hard(warp, hard, enter, leave, source);
        }
    }

  private:
    static constexpr int same = 0;
    static constexpr int cut = 1;
    static constexpr int overflow = 2;

    /// Makes the array of a ray with at least two ends valid.
    DEXCUT_HD void spill(int lane) {
        if (count_[lane] == 2) {
            ends_->set(lane, 0, {low_[lane], low_source_[lane]});
            ends_->set(lane, 1, {high_[lane], high_source_[lane]});
        }
    }

    /// Subtracts from the rays that have more than two ends, or will have.
    DEXCUT_HD void subtract_hard(Warp warp, std::uint32_t hard, const Lanes<int>& enter, const Lanes<int>& leave,
                                 std::uint32_t source) {
        warp.each_of(hard & warp.ballot_independent([&](int lane) { return count_[lane] == 2; }),
                     [&](int lane) { spill(lane); });
        Lanes<int> counts;
        Lanes<int> firsts{};
        Lanes<int> lasts{};
        int most = 0;
        warp.each([&](int lane) {
            counts[lane] = pick((hard & 1U << lane) != 0, count_[lane], 0);
            most = greater(most, counts[lane]);
        });
        // Count the ends that stay before the span, and those before its far end. The odd ends leave material.
        DEXCUT_NO_UNROLL
        for (int i = 0; i < most; ++i) {
            const Lanes<int>& depths = ends_->depths[i];
            warp.each_independent([&](int lane) {
                const int depth = pick(i < counts[lane], depths[lane], beyond + beyond / 2) - (i & 1);
                firsts[lane] += pick(depth < enter[lane], 1, 0);
                lasts[lane] += pick(depth < leave[lane], 1, 0);
            });
        }
        warp.each_of(hard & warp.ballot_independent([&](int lane) { return lasts[lane] > (firsts[lane] & ~1); }),
                     [&](int lane) {
                         splice(lane, firsts[lane], lasts[lane], {enter[lane], source}, {leave[lane], source});
                     });
    }

    /// Replaces the ends from `first` up to `last` by those of the two new ones that lie in material.
    DEXCUT_HD void splice(int lane, int first, int last, HeldEnd enter, HeldEnd leave) {
        HeldEnds<Warp>& ends = *ends_;
        const int tail = first + (first & 1) + (last & 1);
        const int size = count_[lane] - last;
        if (tail + size > held_capacity) {
            state_[lane] = overflow;
            return;
        }
        DEXCUT_NO_UNROLL
        for (int i = 0; i < size && tail != last; ++i) {
            const int k = tail < last ? i : size - 1 - i;
            ends.set(lane, tail + k, ends.get(lane, last + k));
        }
        if ((first & 1) != 0) {
            ends.set(lane, first, enter);
        }
        if ((last & 1) != 0) {
            ends.set(lane, tail - 1, leave);
        }
        count_[lane] = tail + size;
        const HeldEnd low = tail + size > 0 ? ends.get(lane, 0) : HeldEnd{beyond, 0};
        const HeldEnd high = tail + size > 0 ? ends.get(lane, tail + size - 1) : HeldEnd{-beyond, 0};
        low_[lane] = low.depth;
        low_source_[lane] = low.source;
        high_[lane] = high.depth;
        high_source_[lane] = high.source;
        state_[lane] |= cut;
    }

    HeldEnds<Warp>* ends_;
    Lanes<int> count_{};
    Lanes<int> low_{};
    Lanes<int> high_{};
    Lanes<std::uint32_t> low_source_{};
    Lanes<std::uint32_t> high_source_{};
    Lanes<int> state_{};
};

} // namespace dexcut
