// Small fits of points and directions.
#pragma once

#include "base/vec.hpp"

#include <array>
#include <span>

namespace dexcut {

/// Returns right-handed axes, as rows, from the one along which the vectors reach least to the one along which they
/// reach most.
Mat3 principal_axes(std::span<const Double3> vectors);

/// Finds the six or fewer unknowns that best meet a number of linear equations.
class LeastSquares {
  public:
    using Vector = std::array<double, 6>;

    /// Adds the equation `dot(factors, unknowns) = value`.
    void add(const Vector& factors, double value, double weight = 1);
    /// Unknowns that the equations hardly decide are left at 0.
    Vector solve() const;

  private:
    std::array<double, 36> products_{};
    Vector values_{};
};

} // namespace dexcut
