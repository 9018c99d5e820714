#include "verify/lost_bodies.hpp"

#include "base/partition.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace dexcut {
namespace {

struct TargetBody {
    std::vector<std::uint32_t> triangles;
    Box bounds;
    double volume = 0; ///< It is negative for a cavity, and is left at 0 for a solid's only body.

    bool spans(Double3 point) const { return smallest(lowest(point - bounds.low, bounds.high - point)) >= 0; }
};

std::map<std::uint32_t, TargetBody> bodies_of(const Solid& solid) {
    const Mesh& mesh = solid.mesh();
    if (solid.shell_count() == 1) {
        TargetBody whole{std::vector<std::uint32_t>(mesh.triangles.size()), solid.bounds()};
        std::iota(whole.triangles.begin(), whole.triangles.end(), 0U);
        std::map<std::uint32_t, TargetBody> only;
        only.emplace(0, std::move(whole));
        return only;
    }
    Partition shells(mesh.triangles.size());
    for (const Edge& edge : solid.edges()) {
        shells.join(edge.left / 4, edge.right / 4);
    }
    std::map<std::uint32_t, TargetBody> bodies;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        TargetBody& body = bodies[shells.leader(triangle)];
        body.triangles.push_back(triangle);
        body.volume += mesh.signed_volume(mesh.triangles[triangle], solid.bounds().low);
        for (const std::uint32_t vertex : mesh.triangles[triangle]) {
            body.bounds.include(mesh.vertices[vertex]);
        }
    }
    return bodies;
}

/// Returns a point deep inside the body, which is the deepest of some samples taken under a few of its faces. If no
/// sample is deeper than `least_depth`, the result has that depth and no valid position.
Deviation inner_point_of(const Mesh& mesh, const TargetBody& body, const Bvh& tree, double least_depth) {
    constexpr std::size_t faces = 16;
    Deviation inner{raw_stock, {}, least_depth};
    for (std::size_t i = 0; i < faces; ++i) {
        const Face& face = mesh.triangles[body.triangles[i * body.triangles.size() / faces]];
        const Double3 on = (mesh.vertices[face[0]] + mesh.vertices[face[1]] + mesh.vertices[face[2]]) / 3.0;
        const Double3 outward = mesh.area_vector(face);
        for (double under = smallest(body.bounds.size()) / 2; under > inner.depth && length(outward) > 0;) {
            const Double3 point = on - normalized(outward) * std::exchange(under, under / 2);
            const double depth = -tree.view().signed_distance((point - tree.origin).as<float>());
            inner = depth > inner.depth && body.spans(point) ? Deviation{raw_stock, point, depth} : inner;
        }
    }
    return inner;
}

/// Returns true if the stock has no material at `inner.at`, judging by the nearest Z ray. It also sets `inner.move` to
/// the move that made the nearest end on that ray, if there is one.
bool is_gone(Stream& stream, const Stock& stock, Deviation& inner) {
    const Double3 steps = stock.lattice().to_steps(inner.at);
    const Double3 cell = steps / double{steps_per_cell};
    if (cell.x < 0 || cell.y < 0 || cell.x >= stock.lattice().rays.x || cell.y >= stock.lattice().rays.y) {
        return true;
    }
    const RayId ray{2, static_cast<int>(cell.x), static_cast<int>(cell.y)};
    const std::vector<End> ends = stock.read(stream, std::array{ray}).front();
    const auto nearest =
        std::ranges::min_element(ends, {}, [&](const End& end) { return std::abs(end.depth - steps.z); });
    inner.move = nearest != ends.end() && nearest->move != earlier_cut ? nearest->move : raw_stock;
    return std::ranges::count_if(ends, [&](const End& end) { return end.depth <= steps.z; }) % 2 == 0;
}

} // namespace

std::vector<Deviation> find_lost_bodies(Stream& stream, const Stock& stock, const Solid& target, const Bvh& tree,
                                        double tolerance, std::span<const Double3> known) {
    std::vector<Deviation> lost;
    for (const auto& entry : bodies_of(target)) {
        const TargetBody& body = entry.second;
        if ((target.shell_count() > 1 && body.volume <= 0) ||
            std::ranges::any_of(known, [&](Double3 point) { return body.spans(point); })) {
            continue;
        }
        const double least_depth = std::max(tolerance, stock.lattice().pitch);
        Deviation inner = inner_point_of(target.mesh(), body, tree, least_depth);
        if (inner.depth > least_depth && is_gone(stream, stock, inner)) {
            lost.push_back(inner);
        }
    }
    return lost;
}

} // namespace dexcut
