// Chooses the steps into which a mesh tool's move is divided.
//
// When the tool turns by an angle a in one step, the sweep moves each vertex along a straight line, and each edge
// through two flat triangles. So a point at a distance r from the axis strays from its arc by at most r a^2 / 8, and a
// point on an edge of length e strays by at most e a / 4 more. The steps keep each of these errors within a tenth of
// the pitch.
#include "cut/mesh_sweep/mesh_tool.hpp"

#include "base/error.hpp"
#include "cut/reach.hpp"
#include "geometry/edges.hpp"
#include "geometry/refine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace dexcut {
namespace {

constexpr double error_share = 0.1;
/// The largest tool radius, in cells. With a larger one, a single step of a turn could move a vertex further than the
/// guard band (`guard_steps`) allows.
constexpr double max_radius = 1e7;

double radius_of(const Mesh& mesh) {
    double radius = 0;
    for (const Double3& vertex : mesh.vertices) {
        radius = std::max(radius, length(vertex));
    }
    return radius;
}

} // namespace

MeshTool::MeshTool(Stream& stream, const Lattice& lattice, std::shared_ptr<const Solid> solid)
    : stream_(stream), lattice_(lattice), solid_(std::move(solid)), radius_(radius_of(solid_->mesh())),
      plain_(plain_shape()) {}

std::optional<ResidentMesh> MeshTool::refined(double max_edge, std::size_t budget) const {
    const std::optional<Mesh> mesh = refine(solid_->mesh(), max_edge, std::min(budget, max_triangles));
    return mesh ? std::optional(ResidentMesh(stream_, *mesh, connect(*mesh).edges, lattice_.step())) : std::nullopt;
}

ResidentMesh MeshTool::plain_shape() const {
    const Mesh& mesh = solid_->mesh();
    const double max_edge = max_reach_cells * lattice_.pitch;
    if (radius_ <= max_radius * lattice_.pitch) {
        if (longest_edge(mesh) <= max_edge) {
            return {stream_, mesh, solid_->edges(), lattice_.step()};
        }
        if (std::optional<ResidentMesh> shape = refined(max_edge, mesh.triangles.size() + 2'000'000)) {
            return std::move(*shape);
        }
    }
    throw InputError(solid_->name(),
                     fmt::format("reaches {:g} mm from its tip, which is too far for a pitch of {:g} mm; "
                                 "check its scale and its position",
                                 radius_, lattice_.pitch));
}

ResidentMesh& MeshTool::turning_shape() {
    if (!tried_refining_) {
        // Extra triangles cost almost nothing as long as they are far fewer than the rays that cross the tool's
        // surface.
        const Mesh& mesh = solid_->mesh();
        const double spare = std::min(area(mesh) / (16 * lattice_.pitch * lattice_.pitch), 1e6);
        const std::size_t budget = mesh.triangles.size() + static_cast<std::size_t>(spare);
        double max_edge = 4 * error_share * lattice_.pitch / chord_angle(radius_);
        while (!fine_ && max_edge < plain_.longest_edge() / 1.5) {
            fine_ = refined(max_edge, budget);
            max_edge *= 1.5;
        }
        tried_refining_ = true;
    }
    return fine_ ? *fine_ : plain_;
}

double MeshTool::chord_angle(double radius) const {
    return std::min(std::sqrt(8 * error_share * lattice_.pitch / radius), 0.5);
}

double MeshTool::twist_angle(const ResidentMesh& shape) const {
    return 4 * error_share * lattice_.pitch / shape.longest_edge();
}

/// Returns a bound on how far the tool reaches from the line through its tip along `axis`, which is in the tool's
/// frame.
double MeshTool::radius_about(Double3 axis) const {
    double radius = 0;
    for (int corner = 0; corner < 8; ++corner) {
        radius = std::max(radius, length(cross(solid_->bounds().corner(corner), axis)));
    }
    return std::min(radius, radius_);
}

/// Returns how many steps a translation needs, before rounding up. A step works on all rays in its bounding box, so a
/// long diagonal move is divided into several.
double MeshTool::translation_steps(Double3 move) const {
    const Double3 cells = absolute(lattice_.axes * move) / lattice_.pitch;
    const double second_longest = cells.x + cells.y + cells.z - largest(cells) - smallest(cells);
    const double piece = std::max(512.0, 2 * length(solid_->bounds().size()) / lattice_.pitch);
    return std::max(second_longest / piece, 2 * largest(cells) / max_reach_cells);
}

LatticePlacement MeshTool::placement(const Pose& pose) const {
    return {
        lattice_.axes * pose.rotation.matrix() * (1 / lattice_.step()), {}, rounded(lattice_.to_steps(pose.position))};
}

Box MeshTool::bounds(const LatticePlacement& start, const LatticePlacement& end) const {
    const Double3 reach = Double3{1, 1, 1} * (radius_ / lattice_.step());
    Box box;
    for (const LatticePlacement* placed : {&start, &end}) {
        for (int corner = 0; corner < 8; ++corner) {
            box.include(placed->offset +
                        highest(lowest(placed->matrix * solid_->bounds().corner(corner), reach), -reach));
        }
    }
    return box;
}

template <class Visit> void MeshTool::each_step(const Pose& from, const Pose& to, Visit visit) {
    const Double3 reach = Double3{1, 1, 1} * (radius_ / lattice_.step() + 4);
    const auto [first, last] = part_within(lattice_.to_steps(from.position), lattice_.to_steps(to.position),
                                           {-reach, lattice_.grid.bricks.as<double>() * brick_steps + reach});
    if (first > last) {
        return;
    }
    ResidentMesh* shape = &plain_;
    double steps = std::max(translation_steps(to.position - from.position), 1.0);
    const Turn turn = turn_between(from.rotation, to.rotation);
    if (turn.radians > 0) {
        steps = std::max(steps, turn.radians / chord_angle(radius_about(from.rotation.inverse().matrix() * turn.axis)));
        if (turn.radians / twist_angle(plain_) > 2 * std::ceil(steps)) {
            shape = &turning_shape();
        }
        steps = std::max(steps, turn.radians / twist_angle(*shape));
    }
    steps = std::ceil(steps);

    const auto end_step = static_cast<std::int64_t>(std::min(std::floor(last * steps) + 1, steps));
    for (auto step = static_cast<std::int64_t>(std::min(first * steps, steps - 1)); step < end_step; ++step) {
        const LatticePlacement start = placement(interpolate(from, to, static_cast<double>(step) / steps));
        const LatticePlacement end = placement(interpolate(from, to, static_cast<double>(step + 1) / steps));
        if (!visit(*shape, start, end)) {
            return;
        }
    }
}

Work MeshTool::cut(Sweeper& sweeper, const Pose& from, const Pose& to, std::uint32_t move, BooleanOp operation) {
    Work work;
    each_step(from, to, [&](ResidentMesh& mesh, const LatticePlacement& start, const LatticePlacement& end) {
        work += sweeper.add(mesh, {start, end, bounds(start, end), operation, move});
        return true;
    });
    return work;
}

Overlap MeshTool::overlap(Sweeper& sweeper, const Pose& from, const Pose& to) {
    Overlap found;
    each_step(from, to, [&](ResidentMesh& mesh, const LatticePlacement& start, const LatticePlacement& end) {
        found = sweeper.overlap(mesh, {start, end, bounds(start, end), BooleanOp::subtract, 0});
        return !found;
    });
    return found;
}

} // namespace dexcut
