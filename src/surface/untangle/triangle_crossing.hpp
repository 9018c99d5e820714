// Decides exactly whether two triangles of one mesh cross. Touching counts as crossing, except at a vertex or along an
// edge that they share, since that is what volume meshers require.
#pragma once

#include "base/vec.hpp"
#include "geometry/face.hpp"

namespace dexcut::untangling {

/// The coordinates of a corner are whole numbers, of no more than this magnitude.
constexpr double most_units = 0x1p39;

struct ExactTriangle {
    ExactTriangle(Face vertices, const std::array<Double3, 3>& places);

    /// Returns 1 for a point in front of the triangle's plane, -1 for one behind it, and 0 for one in it.
    int side_of(Double3 point) const {
        const Double3 offset = point - corners[0];
        const double height = dot(normal, offset);
        return std::abs(height) > dot(error, absolute(offset)) ? (height > 0 ? 1 : -1) : exact_side_of(point);
    }
    /// Returns true if the corners lie on one line.
    bool is_flat() const;

    Face face;
    std::array<Double3, 3> corners;
    Double3 normal; ///< It is rounded. Its length is twice the area.
    Double3 error;  ///< A bound on the rounding error of `normal`, and of a dot product with it for each unit.

  private:
    int exact_side_of(Double3 point) const;
};

/// Neither triangle may be flat.
bool cross_each_other(const ExactTriangle& a, const ExactTriangle& b);

} // namespace dexcut::untangling
