#include "geometry/solid.hpp"

#include "base/error.hpp"
#include "base/pose.hpp"
#include "geometry/repair/contacts.hpp"
#include "geometry/repair/holes.hpp"
#include "geometry/repair/orient.hpp"
#include "geometry/repair/seams.hpp"
#include "geometry/repair/strays.hpp"
#include "geometry/repair/weld.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace dexcut {

Solid::Solid(Mesh mesh, std::string name) : name_(std::move(name)), mesh_(std::move(mesh)) {
    if (mesh_.triangles.size() > max_triangles) {
        throw InputError(name_, too_many_triangles(mesh_.triangles.size()));
    }
    const auto in_range = [](Double3 p) {
        return std::abs(p.x) <= max_coordinate && std::abs(p.y) <= max_coordinate && std::abs(p.z) <= max_coordinate;
    };
    if (!std::all_of(mesh_.vertices.begin(), mesh_.vertices.end(), in_range)) {
        throw InputError(name_, fmt::format("has a coordinate that is not a number within ±{:g} mm", max_coordinate));
    }
    weld_equal(mesh_);
    if (mesh_.triangles.empty()) {
        throw InputError(name_, "has no faces");
    }
    // The tolerances scale with the mesh's size. The size is capped by a length derived from the surface area, so that
    // a small stray piece far from the rest does not loosen them.
    const double surface = area(mesh_);
    const double size = std::min(length(dexcut::bounds(mesh_).size()), 2 * std::sqrt(surface));
    Connections connections = close(size);
    turn_outward(connections);
    if (signed_volume(mesh_) <= 1e-12 * size * surface) {
        throw InputError(name_, "encloses no volume");
    }
    edges_ = std::move(connections.edges);
    bounds_ = dexcut::bounds(mesh_);
}

void Solid::note(const char* verb, std::size_t count, const char* noun, const std::string& more) {
    if (count > 0) {
        repairs_.push_back(fmt::format("{}: {} {} {}{}{}", name_, verb, count, noun, count == 1 ? "" : "s", more));
    }
}

Connections Solid::close(double size) {
    Connections connections = connect(mesh_);
    const std::size_t open = connections.open.size();
    if (const double width = close_seams(mesh_, connections, size); width > 0 && connections.open.size() < open) {
        note("closed", open - connections.open.size(), "edge", fmt::format(" along seams under {:.2g} mm wide", width));
    }
    const auto dropped = [&](std::size_t count) {
        if (count > 0) {
            weld_equal(mesh_); // This removes the vertices that no triangle uses any more.
            connections = connect(mesh_);
        }
        return count;
    };
    note("dropped", dropped(connections.closed() && connections.crowded == 0 ? 0 : drop_repeats(mesh_)),
         "duplicate face");
    std::size_t flipped = 0;
    if (!connections.open.empty()) {
        flipped += make_faces_agree(mesh_, connect_pairs(mesh_));
        connections = connect(mesh_);
        note("dropped", dropped(drop_sheets_over_holes(mesh_, connections, size, name_)), "loose face",
             " that did not quite fit a hole");
        refuse_missing_walls(mesh_, connections, size, name_);
        const double before = area(mesh_);
        const std::size_t strays = dropped(drop_strays(mesh_));
        note("dropped", strays, "stray face",
             fmt::format(" of {:.3g} mm² in all, which enclosed nothing", before - area(mesh_)));
    }
    flipped += settle_clashes(connections);
    if (!connections.open.empty()) {
        const Patching patching = fill_holes(mesh_, connections, size, name_);
        note("patched", patching.holes, "hole",
             fmt::format(", {}{:.3g} mm across at {}{}", patching.holes > 1 ? "the largest " : "",
                         largest(patching.largest.size()), point_text(patching.largest.centre()),
                         patching.uncertainty > 1e-5 * size
                             ? fmt::format("; a patch may be {:.2g} mm off", patching.uncertainty)
                             : ""));
        connections = connect(mesh_);
        flipped += settle_clashes(connections);
    }
    note("flipped", flipped, "face", " to agree with the rest");
    return connections;
}

std::size_t Solid::settle_clashes(Connections& connections) {
    std::size_t flipped = 0;
    // First orient the faces across only the edges that have two faces, where the pairing is certain. If clashes
    // remain, also use the arbitrary pairings at the other edges.
    for (const bool guessing : {false, true}) {
        if (!connections.clashes.empty()) {
            flipped += make_faces_agree(mesh_, guessing ? connections : connect_pairs(mesh_));
            connections = connect(mesh_);
        }
    }
    return flipped;
}

void Solid::turn_outward(Connections& connections) {
    if (!connections.closed()) {
        const std::uint32_t side = connections.open.empty() ? connections.clashes[0].left : connections.open[0];
        throw InputError(name_, "has no consistent inside: its faces disagree at the edge " + side_text(mesh_, side));
    }
    const bool shells_touch = connections.crowded > 0;
    if (shells_touch) {
        connections = connect_shells(mesh_);
    }
    const ShellCounts shells = turn_shells_outward(mesh_, connections);
    shell_count_ = shells.all;
    if (shells.reversed > 0) {
        note("turned", shells.reversed, "inside-out shell");
        connections = shells_touch ? connect_shells(mesh_) : connect(mesh_);
    }
}

Solid Solid::moved(const RigidMotion& motion) const {
    Solid result = *this;
    transform(result.mesh_, motion.turn, motion.shift);
    result.bounds_ = dexcut::bounds(result.mesh_);
    return result;
}

} // namespace dexcut
