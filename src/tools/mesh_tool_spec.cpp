#include "tools/mesh_tool_spec.hpp"

#include "base/error.hpp"
#include "geometry/shapes.hpp"
#include "tools/cutter_spec.hpp"
#include "tools/revolve.hpp"
#include "tools/spun_parts.hpp"

#include <algorithm>
#include <span>

namespace dexcut::tooling {
namespace {

/// A solid of revolution is true to this share of its radius.
constexpr double spin_precision = 1.0 / 4000;
constexpr std::uint32_t spin_sides = 200;
constexpr std::size_t most_spun_bands = 256;
constexpr std::size_t most_spun_corners = 10'000;

/// Draws a side from where the pen is, and passes over what is lower.
void draw_side(Outline& outline, std::span<const Planar> side) {
    for (const Planar point : side) {
        outline.line_to(point.u, point.v);
    }
}

Mesh revolved(const SpunPart& part, double tolerance) {
    if (part.inner.empty()) {
        Outline outline(part.outer.front().v);
        draw_side(outline, part.outer);
        return outline.bands().empty() ? Mesh{} : revolve(outline.bands(), tolerance, 0);
    }
    std::vector<Planar> loop = part.outer;
    std::copy_if(part.inner.rbegin(), part.inner.rend(), std::back_inserter(loop), [&](Planar point) {
        return std::min(length(point - part.outer.front()), length(point - part.outer.back())) > tolerance / 4;
    });
    return loop.size() < 3 ? Mesh{}
                           : make_closed_grid(spin_sides, static_cast<std::uint32_t>(loop.size()),
                                              [&](std::uint32_t i, std::uint32_t j) {
                                                  const Planar way = towards(whole_turn * i / spin_sides) * loop[j].u;
                                                  return Double3{way.u, way.v, loop[j].v};
                                              });
}

/// Returns null unless the fields give a shank or a holder. `head` must reach as high as the mesh.
std::shared_ptr<const Cutter> stem_on(const Outline& head, const CutterFields& fields) {
    if (!fields.has("shank") && !fields.has("holder") && !fields.has("stickout") && !fields.has("flute")) {
        return nullptr;
    }
    if (head.bands().empty()) {
        fields.fail("the mesh must reach above its tip to have a shank or a holder");
    }
    return std::make_shared<Cutter>(cutter_with_head(head, fields));
}

Outline cylinder_around(const Mesh& mesh, double top) {
    Outline head;
    head.step_to(radius_about_z(mesh));
    head.rise_to(top);
    return head;
}

ToolShape spun_tool(const Solid& solid, const CutterFields& fields) {
    const double tolerance = spin_precision * radius_about_z(solid.mesh());
    const Box& bounds = solid.bounds();
    std::vector<SpunPart> parts = spun_parts(solid.mesh(), bounds.high.z, tolerance);
    if (parts.size() == 1 && parts[0].inner.empty() && std::abs(bounds.low.z) <= tolerance &&
        parts[0].outer.size() <= most_spun_bands) {
        parts[0].outer.front().v = 0;
        Outline head;
        draw_side(head, parts[0].outer);
        return ToolShape::of(cutter_with_head(head, fields));
    }
    const double top = fields.has("flute") ? std::min(fields.length("flute"), bounds.high.z) : bounds.high.z;
    Outline head = cylinder_around(solid.mesh(), top);
    if (top < bounds.high.z) {
        const SpunPart& last = parts.back();
        if (!last.inner.empty() || last.outer.front().v > top || top <= bounds.low.z + tolerance) {
            fields.fail("above flute= the spinning mesh must be solid, and below it there must be some of it");
        }
        Outline upper(last.outer.front().v);
        draw_side(upper, last.outer);
        Bands lower = upper.bands();
        for (const Band& band : take_above(lower, top)) {
            draw_side(head, {{{band.bottom_radius, band.bottom}, {band.top_radius, band.top}}});
        }
        parts = spun_parts(solid.mesh(), top, tolerance);
    }
    Mesh mesh;
    for (std::size_t corners = 0; const SpunPart& part : parts) {
        corners += part.outer.size() + part.inner.size();
        if (corners > most_spun_corners) {
            throw InputError(solid.name(), "has too intricate an outline to spin; smooth the mesh, or leave out ,spin");
        }
        append(mesh, revolved(part, tolerance));
    }
    return {std::make_shared<Solid>(std::move(mesh), solid.name()), nullptr, nullptr, stem_on(head, fields)};
}

} // namespace

ToolShape mesh_tool(std::shared_ptr<const Solid> solid, std::string_view suffixes) {
    constexpr std::string_view spin = ",spin";
    const bool spins = suffixes.starts_with(spin);
    const CutterFields fields(solid->name(), suffixes.substr(spins ? spin.size() : 0), "MESH[,spin]", stem_keys);
    if (spins) {
        return spun_tool(*solid, fields);
    }
    if (fields.has("flute")) {
        fields.fail("all of a mesh cuts unless it spins, so flute= needs ,spin");
    }
    const std::shared_ptr<const Cutter> stem = stem_on(cylinder_around(solid->mesh(), solid->bounds().high.z), fields);
    return {std::move(solid), nullptr, nullptr, stem};
}

} // namespace dexcut::tooling
