// A drift is a bound on how far the input surface lies from one triangle of the simplified surface.
#pragma once

#include "base/vec.hpp"

#include <array>

namespace dexcut::simplification {

/// Simplifying maintains a continuous map from the input onto the current surface. A triangle's drift contains every
/// vector, in steps, from one of its points to an input point that maps there. It is kept both as a box and as a ball.
/// In the box, moves to opposite sides do not add up. The ball does not grow when boxes of different shapes are joined.
class Drift {
  public:
    Drift() = default;
    /// Makes the drift of an input triangle that may move by `allowance` steps.
    DEXCUT_HD explicit Drift(float allowance) : low_{0, 0, 0, allowance} {}

    DEXCUT_HD Drift moved(Float3 direction, float distance) const {
        const Float3 shift = direction * distance;
        const Four down{shift.x, shift.y, shift.z, 0};
        const Four up{shift.x, shift.y, shift.z, magnitude(distance)};
        Drift result;
        each([&](int i) {
            result.low_[i] = low_[i] + down[i];
            result.high_[i] = high_[i] + up[i];
        });
        return result;
    }

    /// Returns a drift that contains both, with the smaller of their allowances.
    friend DEXCUT_HD Drift operator|(const Drift& a, const Drift& b) {
        Drift result;
        each([&](int i) {
            result.low_[i] = lesser(a.low_[i], b.low_[i]);
            result.high_[i] = greater(a.high_[i], b.high_[i]);
        });
        return result;
    }
    DEXCUT_HD Drift& operator|=(const Drift& other) { return *this = *this | other; }

    DEXCUT_HD void allow_at_most(float allowance) { low_[3] = lesser(low_[3], allowance); }

    /// Shrinks the ball to fit around the box, and returns whether it is within the allowance.
    DEXCUT_HD bool settle() {
        const Float3 far = highest(-Float3{low_[0], low_[1], low_[2]}, Float3{high_[0], high_[1], high_[2]});
        high_[3] = lesser(high_[3], length(far));
        return high_[3] <= low_[3];
    }

  private:
    using Four = std::array<float, 4>;

    template <class Work> static DEXCUT_HD void each(Work work) {
#pragma omp simd
        for (int i = 0; i < 4; ++i) {
            work(i);
        }
    }

    alignas(16) Four low_{}; ///< The box's low corner, followed by the allowance.
    Four high_{};            ///< The box's high corner, followed by the ball's radius.
};

} // namespace dexcut::simplification
