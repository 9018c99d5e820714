#include "geometry/least_squares.hpp"

#include <Eigen/Eigenvalues>

namespace dexcut {
namespace {

using Solver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

} // namespace

Mat3 principal_axes(std::span<const Double3> vectors) {
    Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
    for (const Double3& vector : vectors) {
        const Eigen::Vector3d column(vector.x, vector.y, vector.z);
        moments += column * column.transpose();
    }
    const Eigen::MatrixXd columns = Solver(moments).eigenvectors();
    const Double3 least{columns(0, 0), columns(1, 0), columns(2, 0)};
    const Double3 middle{columns(0, 1), columns(1, 1), columns(2, 1)};
    return {least, middle, cross(least, middle)};
}

void LeastSquares::add(const Vector& factors, double value, double weight) {
    for (std::size_t row = 0; row < factors.size(); ++row) {
        values_[row] += weight * factors[row] * value;
        for (std::size_t column = 0; column < factors.size(); ++column) {
            products_[row * factors.size() + column] += weight * factors[row] * factors[column];
        }
    }
}

LeastSquares::Vector LeastSquares::solve() const {
    const Solver solver(Eigen::Map<const Eigen::MatrixXd>(products_.data(), 6, 6));
    const Eigen::Map<const Eigen::VectorXd> values(values_.data(), 6);
    Vector unknowns{};
    for (int i = 0; i < 6; ++i) {
        if (const double strength = solver.eigenvalues()(i); strength > 1e-7 * solver.eigenvalues()(5)) {
            const auto direction = solver.eigenvectors().col(i);
            Eigen::Map<Eigen::VectorXd>(unknowns.data(), 6) += direction * (direction.dot(values) / strength);
        }
    }
    return unknowns;
}

} // namespace dexcut
