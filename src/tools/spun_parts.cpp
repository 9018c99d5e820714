// The solid is cut into level slabs, at its vertices and between them. The radii that each slab's bottom and top cover
// are joined by straight lines, and slabs that cover as many stretches are stacked into parts.
#include "tools/spun_parts.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace dexcut::tooling {
namespace {

struct Radii {
    double inner;
    double outer;
};

double distance_to_side(Planar point, Planar from, Planar to) {
    const Planar side = to - from;
    return length(from + side * std::clamp(dot(point - from, side) / (dot(side, side) + 1e-300), 0.0, 1.0) - point);
}

/// Returns the heights at which the slabs meet. Of vertices that are nearly level, it takes the lowest and the highest.
std::vector<double> slab_heights(const Mesh& mesh, double top, double tolerance) {
    // A slanted edge spins into a hyperboloid, so a gap between vertices needs slabs too.
    constexpr double least_slabs = 1024;
    std::vector<double> corners(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, corners.begin(), [&](Double3 vertex) { return std::min(vertex.z, top); });
    std::ranges::sort(corners);
    const double thickest = (corners.back() - corners.front()) / least_slabs;
    std::vector<double> heights{corners.front()};
    for (auto next = corners.begin(); next != corners.end();) {
        const auto past = std::upper_bound(next, corners.end(), *next + tolerance);
        const double below = heights.back();
        const int slabs = static_cast<int>(std::ceil((*next - below) / thickest));
        for (int slab = 1; slab <= slabs; ++slab) {
            heights.push_back(std::lerp(below, *next, static_cast<double>(slab) / slabs));
        }
        if (*std::prev(past) > *next + tolerance / 1000) {
            heights.push_back(*std::prev(past));
        }
        next = past;
    }
    return heights;
}

/// Gives the radii that a mesh covers at one height after another.
class Slicer {
  public:
    Slicer(const Mesh& mesh, double tolerance) : mesh_(mesh), tolerance_(tolerance), waiting_(mesh.triangles) {
        std::ranges::sort(waiting_, std::greater(), [&](const Face& face) { return heights_of(face).first; });
    }

    /// Each height must be above the last.
    std::vector<Radii> at(double height) {
        for (; !waiting_.empty() && heights_of(waiting_.back()).first < height; waiting_.pop_back()) {
            cut_.push_back(waiting_.back());
        }
        std::erase_if(cut_, [&](const Face& face) { return heights_of(face).second < height; });
        // A circle about the axis either meets the section's outline, or is wholly in or out, like its point on X.
        std::vector<Radii> all;
        all.reserve(cut_.size());
        std::vector<std::pair<double, int>> crossings;
        for (const Face& face : cut_) {
            const auto [from, to] = side_of(face, height);
            all.push_back({distance_to_side({}, from, to), std::max(length(from), length(to))});
            if ((from.v < 0) != (to.v < 0)) {
                crossings.emplace_back(std::lerp(from.u, to.u, from.v / (from.v - to.v)), to.v < 0 ? 1 : -1);
            }
        }
        std::ranges::sort(crossings);
        int winding = 0;
        for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
            winding += crossings[i].second;
            if (winding > 0 && crossings[i + 1].first > 0) {
                all.push_back({std::max(crossings[i].first, 0.0), crossings[i + 1].first});
            }
        }
        return united(std::move(all));
    }

  private:
    std::pair<double, double> heights_of(const Face& face) const {
        return std::minmax({mesh_.vertices[face[0]].z, mesh_.vertices[face[1]].z, mesh_.vertices[face[2]].z});
    }

    /// Returns the line in which a face meets a level plane. The solid is on its left.
    std::array<Planar, 2> side_of(const Face& face, double height) const {
        std::array<Planar, 2> ends;
        for (std::size_t i = 0; i < 3; ++i) {
            const Double3 a = mesh_.vertices[face[i]];
            const Double3 b = mesh_.vertices[face[(i + 1) % 3]];
            if (const bool rises = a.z < height; rises != (b.z < height)) {
                const Double3 low = rises ? a : b;
                const Double3 span = (rises ? b : a) - low;
                const Double3 point = low + span * ((height - low.z) / span.z);
                ends[rises ? 1 : 0] = {point.x, point.y};
            }
        }
        return ends;
    }

    std::vector<Radii> united(std::vector<Radii> all) const {
        std::ranges::sort(all, {}, &Radii::inner);
        std::vector<Radii> stretches;
        for (const Radii& radii : all) {
            if (stretches.empty() || radii.inner > stretches.back().outer + tolerance_) {
                stretches.push_back({radii.inner < tolerance_ ? 0 : radii.inner, radii.outer});
            }
            stretches.back().outer = std::max(stretches.back().outer, radii.outer);
        }
        return stretches;
    }

    const Mesh& mesh_;
    double tolerance_;
    std::vector<Face> waiting_; ///< The faces that are still above, with the lowest last.
    std::vector<Face> cut_;
};

/// Returns true if the stretches pair off, and either both or neither reach the axis.
bool are_alike(std::span<const Radii> one, std::span<const Radii> other) {
    return one.size() == other.size() && (one.empty() || (one[0].inner == 0) == (other[0].inner == 0));
}

/// Leaves out the points that are within `tolerance` of the line through the others, by Douglas and Peucker's method.
std::vector<Planar> simplified(const std::vector<Planar>& side, double tolerance) {
    if (side.empty()) {
        return {};
    }
    std::vector<Planar> kept{side.front()};
    std::size_t from = 0;
    for (std::vector<std::size_t> ends{side.size() - 1}; !ends.empty();) {
        const auto stray = [&](Planar point) { return distance_to_side(point, side[from], side[ends.back()]); };
        const auto* const furthest = std::ranges::max_element(&side[from], &side[ends.back()], {}, stray);
        if (stray(*furthest) > tolerance) {
            ends.push_back(static_cast<std::size_t>(furthest - side.data()));
        } else {
            from = ends.back();
            ends.pop_back();
            kept.push_back(side[from]);
        }
    }
    return kept;
}

} // namespace

std::vector<SpunPart> spun_parts(const Mesh& mesh, double top, double tolerance) {
    const std::vector<double> heights = slab_heights(mesh, top, tolerance / 2);
    Slicer slicer(mesh, tolerance);
    std::vector<SpunPart> parts;
    std::vector<Radii> open; // The tops of the last parts.
    const auto extend = [&](const std::vector<Radii>& stretches, double height) {
        for (std::size_t i = 0; i < stretches.size(); ++i) {
            SpunPart& part = parts[parts.size() - stretches.size() + i];
            part.outer.push_back({stretches[i].outer, height});
            if (stretches[i].inner > 0) {
                part.inner.push_back({stretches[i].inner, height});
            }
        }
        open = stretches;
    };
    const auto meet = [](Radii a, Radii b) { return a.inner < b.outer && b.inner < a.outer; };
    for (std::size_t slab = 1; slab < heights.size(); ++slab) {
        const double low = heights[slab - 1];
        const double high = heights[slab];
        const bool is_thin = high - low <= tolerance / 2;
        const double margin = is_thin ? (high - low) / 2 : tolerance / 500;
        std::vector<Radii> below = slicer.at(low + margin);
        std::vector<Radii> above = is_thin ? below : slicer.at(high - margin);
        if (!are_alike(below, above)) {
            // One of them is at a point or a rim, and the other has the shape that matters.
            (slab < heights.size() / 2 ? below : above) = slab < heights.size() / 2 ? above : below;
        }
        const bool goes_on = are_alike(open, below) && std::ranges::equal(open, below, meet);
        parts.resize(parts.size() + (goes_on ? 0 : below.size()));
        // A new part reaches a little way into those below it, so that no film is left between them.
        extend(below, goes_on || open.empty() ? low : low - tolerance / 2);
        extend(above, high);
    }
    for (SpunPart& part : parts) {
        part = {simplified(part.outer, tolerance / 2), simplified(part.inner, tolerance / 2)};
    }
    return parts;
}

} // namespace dexcut::tooling
