#include "tests/support/hausdorff.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace dexcut::test {
namespace {

double distance_to_triangle(Double3 p, const Mesh& mesh, const Face& face) {
    const Double3 normal = mesh.area_vector(face);
    bool above = normal != Double3{};
    double nearest = Box::far;
    for (std::uint32_t corner = 0; corner < 3; ++corner) {
        const Double3 offset = p - mesh.vertices[face[corner]];
        const Double3 side = mesh.vertices[face[next_corner(corner)]] - mesh.vertices[face[corner]];
        above = above && dot(cross(side, offset), normal) >= 0;
        nearest = lesser(nearest, length(offset - side * clamped(dot(offset, side) / dot(side, side), 0.0, 1.0)));
    }
    return above ? std::abs(dot(p - mesh.vertices[face[0]], normalized(normal))) : nearest;
}

/// Halves the points until they are few, and keeps for each half the triangles whose boxes come near it.
class FarthestSearch {
  public:
    FarthestSearch(const Mesh& mesh, double reach) : mesh_(mesh), reach_(reach), boxes_(mesh.triangles.size()) {
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            for (const std::uint32_t vertex : mesh.triangles[i]) {
                boxes_[i].include(mesh.vertices[vertex]);
            }
        }
    }

    double over(std::span<Double3> all_points) {
        std::vector<std::size_t> all_triangles(boxes_.size());
        std::iota(all_triangles.begin(), all_triangles.end(), 0);
        // A part's triangles are at the front of its parent's, which its sibling then only reorders.
        std::vector<std::pair<std::span<Double3>, std::span<std::size_t>>> parts{{all_points, all_triangles}};
        while (!parts.empty()) {
            const std::span<Double3> points = parts.back().first;
            const std::span<std::size_t> triangles = near(points, parts.back().second);
            parts.pop_back();
            if (points.size() <= 32) {
                std::for_each(points.begin(), points.end(), [&](Double3 p) { measure(p, triangles); });
                continue;
            }
            const Double3 size = box_of(points).size();
            const int axis = size.x == largest(size) ? 0 : (size.y == largest(size) ? 1 : 2);
            std::nth_element(points.begin(), points.begin() + std::ssize(points) / 2, points.end(),
                             [&](Double3 a, Double3 b) { return a[axis] < b[axis]; });
            parts.emplace_back(points.first(points.size() / 2), triangles);
            parts.emplace_back(points.subspan(points.size() / 2), triangles);
        }
        return farthest_;
    }

  private:
    static Box box_of(std::span<const Double3> points) {
        Box box;
        std::for_each(points.begin(), points.end(), [&](Double3 p) { box.include(p); });
        return box;
    }

    bool is_near(const Box& box, std::size_t triangle) const {
        return largest(highest(box.low - boxes_[triangle].high, boxes_[triangle].low - box.high)) <= reach_;
    }

    std::span<std::size_t> near(std::span<const Double3> points, std::span<std::size_t> triangles) const {
        const Box box = box_of(points);
        return {triangles.begin(),
                std::partition(triangles.begin(), triangles.end(), [&](std::size_t i) { return is_near(box, i); })};
    }

    void measure(Double3 p, std::span<const std::size_t> triangles) {
        double nearest = Box::far;
        for (std::size_t i = 0; i < triangles.size() && nearest > farthest_; ++i) {
            if (is_near({p, p}, triangles[i])) {
                nearest = lesser(nearest, distance_to_triangle(p, mesh_, mesh_.triangles[triangles[i]]));
            }
        }
        farthest_ = greater(farthest_, nearest);
    }

    const Mesh& mesh_;
    double reach_;
    std::vector<Box> boxes_;
    double farthest_ = 0;
};

} // namespace

double farthest(const Mesh& from, const Mesh& to, int divisions, double reach) {
    std::vector<Double3> points;
    for (const Face& face : from.triangles) {
        for (int i = 0; i <= divisions; ++i) {
            for (int j = 0; i + j <= divisions; ++j) {
                const Double3 sum = from.vertices[face[0]] * i + from.vertices[face[1]] * j +
                                    from.vertices[face[2]] * (divisions - i - j);
                points.push_back(sum / divisions);
            }
        }
    }
    return FarthestSearch(to, reach).over(points);
}

} // namespace dexcut::test
