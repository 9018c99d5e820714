#include "cut/mesh_sweep/resident_mesh.hpp"

#include "geometry/edges.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <vector>

namespace dexcut {
namespace {

static_assert(3 * max_triangles / 2 < std::size_t{1} << (32 - form_bits));

std::vector<WingedEdge> winged_edges(const Mesh& mesh, std::span<const Edge> edges) {
    const auto third = [&](std::uint32_t side) { return mesh.triangles[side / 4][next_corner(next_corner(side % 4))]; };
    std::vector<WingedEdge> found(edges.size());
    std::ranges::transform(edges, found.begin(), [&](Edge edge) {
        return WingedEdge{side_start(mesh, edge.left), side_end(mesh, edge.left), third(edge.left), third(edge.right)};
    });
    return found;
}

/// Returns a cone that holds the normals of `count` triangles, which `face(i)` gives.
template <class FaceAt> NormalCone cone_about(const Mesh& mesh, double step, std::size_t count, FaceAt face) {
    constexpr NormalCone any{{}, 2};
    std::array<Double3, std::size_t{2} * warp_lanes> normals;
    Double3 sum;
    double tilt = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Face corners = face(i);
        const auto side = [&](int a, int b) { return length(mesh.vertices[corners[a]] - mesh.vertices[corners[b]]); };
        const double area = length(mesh.area_vector(corners));
        // Rounding moves a vertex by less than a step. This bounds the resulting change in the area vector.
        const double error = step * (side(0, 1) + side(1, 2) + side(2, 0) + 3 * step) / 2;
        if (!(area > error)) {
            return any;
        }
        normals[i] = mesh.area_vector(corners) / area;
        sum = sum + normals[i];
        tilt = std::max(tilt, error / area);
    }
    const Double3 axis = sum / static_cast<double>(count);
    double spread = 0;
    for (std::size_t i = 0; i < count; ++i) {
        spread = std::max(spread, length(normals[i] - axis));
    }
    return {axis.as<float>(), static_cast<float>(spread + tilt + 1e-5)};
}

/// Returns a normal cone for each group of 32 triangles, followed by one for the triangles at each group of 32 edges.
std::vector<NormalCone> normal_cones(const Mesh& mesh, std::span<const Edge> edges, double step) {
    const auto groups = [](std::size_t count) { return divide_up<std::size_t>(count, warp_lanes); };
    const std::size_t of_triangles = groups(mesh.triangles.size());
    std::vector<NormalCone> cones(edges.empty() ? 0 : of_triangles + groups(edges.size()));
    tbb::parallel_for(std::size_t{0}, cones.size(), [&](std::size_t group) {
        const bool walls = group >= of_triangles;
        const std::size_t first = (walls ? group - of_triangles : group) * warp_lanes;
        const std::size_t count =
            std::min<std::size_t>((walls ? edges.size() : mesh.triangles.size()) - first, warp_lanes);
        cones[group] = cone_about(mesh, step, walls ? 2 * count : count, [&](std::size_t i) {
            return mesh.triangles[!walls ? first + i
                                         : (i % 2 == 0 ? edges[first + i / 2].left : edges[first + i / 2].right) / 4];
        });
    });
    return cones;
}

} // namespace

ResidentMesh::ResidentMesh(Stream& stream, const Mesh& mesh, std::span<const Edge> edges, double step)
    : stream_(&stream), bounds_(dexcut::bounds(mesh)), longest_edge_(dexcut::longest_edge(mesh)),
      vertices_(stream, std::span(mesh.vertices)), triangles_(stream, std::span(mesh.triangles)),
      edges_(stream, winged_edges(mesh, edges)),
      cones_(stream, normal_cones(mesh, edges, step)), placed_{Buffer<PlacedVertex>(stream, mesh.vertices.size()),
                                                               Buffer<PlacedVertex>(
                                                                   stream, edges.empty() ? 0 : mesh.vertices.size())} {}

const PlacedVertex* ResidentMesh::placed(const LatticePlacement& placement, const LatticePlacement& keep) {
    auto copy = static_cast<std::size_t>(std::ranges::find(held_, placement) - held_.begin());
    if (copy == held_.size()) {
        copy = held_[0] == keep ? 1 : 0;
        held_[copy].reset();
        stream_->launch(TransformKernel{vertices_.data(), placed_[copy].data(), vertices_.size(), placement});
        held_[copy] = placement;
    }
    return placed_[copy].data();
}

MeshStep ResidentMesh::step_between(const LatticePlacement& start, const LatticePlacement& end) const {
    double reach = 0; // This bounds the coordinates, measured from the pivot or from the lattice's corner.
    double travel = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Double3 from = start.matrix * (bounds_.corner(corner) - start.pivot);
        const Double3 to = end.matrix * (bounds_.corner(corner) - end.pivot);
        reach = std::max(
            {reach, largest(absolute(from) + absolute(start.offset)), largest(absolute(to) + absolute(end.offset))});
        travel = std::max(travel, length(to + end.offset - from - start.offset));
    }
    constexpr double rounding = 4;
    const bool shifts = reach + rounding < guard_steps;
    const Motion motion =
        start.matrix != end.matrix ? Motion::turn : (start.offset != end.offset ? Motion::translate : Motion::still);
    const double side = longest_edge_ * length(start.matrix.x) + travel + 2 * rounding;
    return {motion, shifts, side * side * (travel + rounding) < 0x1p61, side,
            motion == Motion::translate && shifts
                ? normalized(start.matrix.transposed() * (end.offset - start.offset)).as<float>()
                : Float3{}};
}

SweptMesh ResidentMesh::unplaced() const {
    return {.triangles = triangles_.data(),
            .edges = edges_.data(),
            .poses = {},
            .travel = {},
            .heading = {},
            .cones = cones_.data(),
            .small_volumes = true,
            .triangle_count = static_cast<std::uint32_t>(triangles_.size()),
            .edge_count = static_cast<std::uint32_t>(edges_.size()),
            .motion = Motion::turn};
}

void ResidentMesh::transform(const LatticePlacement* placements, std::size_t count, PlacedVertex* placed) const {
    stream_->launch(TransformKernel{vertices_.data(), placed, vertices_.size(), {}, placements, count});
}

PlacedMesh ResidentMesh::place(const LatticePlacement& start, const LatticePlacement& end) {
    const MeshStep step = step_between(start, end);
    const LatticePlacement first = step.shifts ? LatticePlacement{start.matrix, start.pivot, {}} : start;
    const LatticePlacement last = step.shifts ? LatticePlacement{end.matrix, end.pivot, {}} : end;
    SweptMesh mesh = unplaced();
    mesh.poses = {{{placed(first, last), step.shifts ? start.offset.as<int>() : Int3{}},
                   {placed(last, first), step.shifts ? end.offset.as<int>() : Int3{}}}};
    mesh.travel = step.motion == Motion::translate ? (end.offset - start.offset).as<int>() : Int3{};
    mesh.heading = step.heading;
    mesh.cones = step.heading != Float3{} ? mesh.cones : nullptr;
    mesh.small_volumes = step.small_volumes;
    mesh.edge_count = step.motion == Motion::still ? 0 : mesh.edge_count;
    mesh.motion = step.motion;
    return {mesh, step.longest_side};
}

} // namespace dexcut
