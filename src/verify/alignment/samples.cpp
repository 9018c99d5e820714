#include "verify/alignment/samples.hpp"

#include "stock/line_crossings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace dexcut {
namespace {

/// Cells that are a million apart share a key, which only costs time.
std::uint64_t cell_key(Double3 cell) {
    const auto bits = [](double value) {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(std::fmod(value, 0x1p20)))) & 0xFFFFFU;
    };
    return bits(cell.x) | bits(cell.y) << 20U | bits(cell.z) << 40U;
}

} // namespace

SurfaceSamples samples_of(const Mesh& mesh, std::size_t count) {
    const double share = area(mesh) / static_cast<double>(count);
    SurfaceSamples samples;
    double passed = 0;
    for (const Face& face : mesh.triangles) {
        const Double3 normal = mesh.area_vector(face);
        for (passed += length(normal); passed > share * (static_cast<double>(samples.size()) + 0.5);) {
            // These two irrational steps spread the points evenly over a square, which is then folded in half.
            const auto index = static_cast<double>(samples.size());
            double u = std::fmod(0.5 + index * 0.7548776662466927, 1);
            double v = std::fmod(0.5 + index * 0.5698402909980532, 1);
            if (u + v > 1) {
                u = 1 - u;
                v = 1 - v;
            }
            samples.push_back(
                {mesh.vertices[face[0]] * (1 - u - v) + mesh.vertices[face[1]] * u + mesh.vertices[face[2]] * v,
                 normalized(normal)});
        }
    }
    return samples;
}

SurfaceSamples samples_of(const Stock& stock, double& spacing) {
    constexpr double wanted_rays = 60'000;
    const Lattice& lattice = stock.lattice();
    const Double3 all = lattice.rays.as<double>();
    const auto stride =
        static_cast<int>(std::ceil(std::sqrt((all.x * all.y + all.y * all.z + all.z * all.x) / wanted_rays)));
    spacing = stride * lattice.pitch;
    SurfaceSamples samples;
    for (int axis = lattice.grid.first_axis; axis < 3; ++axis) {
        const Int3 size = to_field(lattice.rays, axis);
        std::vector<RayId> rays;
        for (int v = std::min(stride, size.y) / 2; v < size.y; v += stride) {
            for (int u = std::min(stride, size.x) / 2; u < size.x; u += stride) {
                rays.push_back({axis, u, v});
            }
        }
        for (const SurfacePoint& end : ends_of_rays(stock, rays)) {
            // A face is taken from the field that meets it most squarely, so that it counts once.
            const Double3 facing = absolute(lattice.axes * end.normal);
            if (lattice.grid.fields() == 1 || facing[axis] == largest(facing)) {
                samples.push_back({end.point, end.normal});
            }
        }
    }
    return samples;
}

int direction_bin(Double3 normal) {
    const Int3 steps = rounded(normal * 4).as<int>() + Int3{4, 4, 4};
    return (steps.x * 9 + steps.y) * 9 + steps.z;
}

SurfaceSamples thinned(const SurfaceSamples& samples, double cell) {
    std::set<std::pair<std::uint64_t, int>> seen;
    SurfaceSamples kept;
    std::ranges::copy_if(samples, std::back_inserter(kept), [&](const SurfaceSample& sample) {
        return seen.emplace(cell_key(sample.point / cell), direction_bin(sample.normal)).second;
    });
    return kept;
}

SurfaceSamples balanced(const SurfaceSamples& samples, std::size_t most) {
    std::map<int, SurfaceSamples> bins;
    for (const SurfaceSample& sample : samples) {
        bins[direction_bin(sample.normal)].push_back(sample);
    }
    SurfaceSamples kept;
    for (const auto& [bin, all] : bins) {
        const std::size_t count = std::min(all.size(), most);
        for (std::size_t i = 0; i < count; ++i) {
            kept.push_back(all[(2 * i + 1) * all.size() / (2 * count)]);
        }
    }
    return kept;
}

NearestSample::NearestSample(const SurfaceSamples& samples, double reach) : reach_(reach) {
    for (const SurfaceSample& sample : samples) {
        cells_[cell_key(sample.point / (2 * reach))].push_back(sample);
    }
}

const SurfaceSample* NearestSample::to(const SurfaceSample& other) const {
    const Box near = widened({other.point, other.point}, reach_);
    const SurfaceSample* nearest = nullptr;
    double least = reach_ * reach_;
    for (int corner = 0; corner < 8; ++corner) {
        const auto cell = cells_.find(cell_key(near.corner(corner) / (2 * reach_)));
        for (const SurfaceSample& sample :
             cell != cells_.end() ? std::span(cell->second) : std::span<const SurfaceSample>()) {
            const Double3 gap = sample.point - other.point;
            if (dot(gap, gap) < least && dot(sample.normal, other.normal) > 0.9) {
                least = dot(gap, gap);
                nearest = &sample;
            }
        }
    }
    return nearest;
}

} // namespace dexcut
