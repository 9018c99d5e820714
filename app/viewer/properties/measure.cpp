#include "app/viewer/properties/properties.hpp"

#include <fmt/core.h>

namespace dexcut::app {
namespace {

void gauge_rows(Ruler& ruler, Units units) {
    constexpr std::array<std::pair<const char*, const char*>, 5> kinds{{
        {"Distance", "Click two corners, edges or faces."},
        {"Point", "Click a corner, an edge or a face."},
        {"Wall thickness", "Click one side of the wall."},
        {"Hole or boss", "Click its round wall."},
        {"Face to face, or angle", "Click two flat faces."},
    }};
    const std::size_t now = ruler.kind ? static_cast<std::size_t>(*ruler.kind) + 1 : 0;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (list_row(icon::measure, kinds[i].first, ruler.on && i == now)) {
            ruler.choose(i == 0 ? std::nullopt : std::optional(static_cast<Gauge::Kind>(i - 1)));
        }
    }
    ImGui::Separator();
    text(ruler.on ? kinds[now].second : "Choose what to measure.", colour::accent);
    const auto parts = [&](Double3 v) {
        return fmt::format("{}  {}  {} {}", units.fixed(v.x), units.fixed(v.y), units.fixed(v.z), units.name());
    };
    constexpr std::array<const char*, 3> snaps{"Face", "Edge", "Corner"};
    for (const Snapped& point : ruler.points) {
        fact(snaps[static_cast<std::size_t>(point.to)], parts(point.point));
    }
    if (const std::optional<Double3> span = ruler.span()) {
        fact("Apart", parts(absolute(*span)));
        fact("In all", units.fixed(length(*span)) + " " + units.name());
    } else if (ruler.reading) {
        wrapped_text(capitalised(reading_text(*ruler.reading, units.inches)), colour::good);
    }
}

/// Lists the material along Z under the last point that was clicked.
void probe_rows(Workspace& workspace, Double3 place) {
    const Units units = workspace.view.display.units;
    workspace.notices.attempt([&] {
        for (const Interval span : workspace.session.simulation()->probe(place.x, place.y).spans) {
            const auto [low, high] = span;
            fact("Material", fmt::format("Z {} to {} {}", units.fixed(low), units.fixed(high), units.name()));
        }
    });
}

} // namespace

void measure_properties(Workspace& workspace) {
    Ruler& ruler = workspace.view.ruler;
    gauge_rows(ruler, workspace.view.display.units);
    if (!ruler.points.empty() && section("Along Z at that point", false)) {
        probe_rows(workspace, ruler.points.back().point);
    }
}

} // namespace dexcut::app
