// A drift is a bound on how far the input surface lies from one triangle of the simplified surface.
#pragma once

#include "base/four.hpp"
#include "base/vec.hpp"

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
        const Four shift = Four{direction.x, direction.y, direction.z, 0} * distance;
        return {low_ + shift, high_ + shift + Four{0, 0, 0, magnitude(distance)}};
    }

    /// Returns a drift that contains both, with the smaller of their allowances.
    friend DEXCUT_HD Drift operator|(const Drift& a, const Drift& b) {
        return {least_of(a.low_, b.low_), most_of(a.high_, b.high_)};
    }
    DEXCUT_HD Drift& operator|=(const Drift& other) { return *this = *this | other; }

    DEXCUT_HD void allow_at_most(float allowance) { low_[3] = lesser(float{low_[3]}, allowance); }

    /// Shrinks the ball to fit around the box, and returns whether it is within the allowance.
    DEXCUT_HD bool settle() {
        const Four far = most_of(low_ * -1.0F, high_);
        high_[3] = lesser(float{high_[3]}, length(Float3{far[0], far[1], far[2]}));
        return high_[3] <= low_[3];
    }

  private:
    DEXCUT_HD Drift(Four low, Four high) : low_(low), high_(high) {}

    Four low_{};  ///< The box's low corner, followed by the allowance.
    Four high_{}; ///< The box's high corner, followed by the ball's radius.
};

} // namespace dexcut::simplification
