// The error quadric of Garland and Heckbert (1997). It only ranks the possible collapses, and plays no part in the
// error bound.
#pragma once

#include "base/vec.hpp"

namespace dexcut::simplification {

/// The sum, over triangles, of the area times the squared distance to the triangle's plane. Points are offsets from the
/// vertex that owns the quadric, which keeps the terms small.
class Quadric {
  public:
    Quadric() = default;

    /// Makes the quadric of one third of a triangle at the vertex. The length of `normal` is twice the triangle's area.
    DEXCUT_HD explicit Quadric(Double3 normal) {
        const Double3 scaled = normal / (6 * greater(length(normal), 1.0));
        squares_ = {normal.x * scaled.x, normal.y * scaled.y, normal.z * scaled.z};
        products_ = {normal.y * scaled.z, normal.z * scaled.x, normal.x * scaled.y};
    }

    DEXCUT_HD double area() const { return squares_.x + squares_.y + squares_.z; }
    DEXCUT_HD double at_vertex() const { return constant_; }
    DEXCUT_HD double at(Double3 offset) const { return dot(times(offset) + linear_ * 2, offset) + constant_; }

    /// Returns the same function, expressed for an owner at `offset`.
    DEXCUT_HD Quadric seen_from(Double3 offset) const {
        Quadric result = *this;
        result.linear_ = linear_ + times(offset);
        result.constant_ = at(offset);
        return result;
    }

    DEXCUT_HD Quadric& operator+=(const Quadric& other) {
        squares_ = squares_ + other.squares_;
        products_ = products_ + other.products_;
        linear_ = linear_ + other.linear_;
        constant_ += other.constant_;
        return *this;
    }

  private:
    DEXCUT_HD Double3 times(Double3 p) const {
        return {squares_.x * p.x + products_.z * p.y + products_.y * p.z,
                products_.z * p.x + squares_.y * p.y + products_.x * p.z,
                products_.y * p.x + products_.x * p.y + squares_.z * p.z};
    }

    Double3 squares_;  ///< The matrix's diagonal.
    Double3 products_; ///< The matrix's entries yz, zx and xy.
    Double3 linear_;
    double constant_ = 0;
};

} // namespace dexcut::simplification
