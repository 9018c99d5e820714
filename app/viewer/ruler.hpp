// What the user measures by clicking on the stock.
#pragma once

#include "formats/vector3.hpp"
#include "report/gauges.hpp"
#include "verify/snap.hpp"

#include <optional>
#include <vector>

namespace dexcut::app {

struct Ruler {
    bool on = false;
    /// The gauge that a click sets. With none, two clicks give the distance between corners, edges or faces.
    std::optional<Gauge::Kind> kind;
    std::vector<Snapped> points;
    std::optional<GaugeReading> reading;

    void toggle() { *this = {!on, kind, {}, {}}; }
    void choose(std::optional<Gauge::Kind> wanted) { *this = {true, wanted, {}, {}}; }
    std::size_t clicks_needed() const { return kind.value_or(Gauge::Kind::faces) == Gauge::Kind::faces ? 2 : 1; }

    /// Takes a click at `picked`, which has snapped to `point`. One more than is needed starts a new measurement.
    void add(const Stock& stock, Double3 picked, Snapped point, double reach) {
        if (points.size() == clicks_needed()) {
            choose(kind);
        }
        // A face is measured where it was clicked, and not at the edge beside that.
        points.push_back(kind.value_or(Gauge::Kind::point) == Gauge::Kind::point ? point
                                                                                 : Snapped{picked, Snapped::To::face});
        if (kind == Gauge::Kind::point) {
            reading = {*kind, {to_vector3(point.point)}};
        } else if (kind && points.size() == clicks_needed()) {
            reading = read_gauge(stock, {*kind, to_vector3(points.front().point), to_vector3(picked)}, reach);
        }
    }

    std::optional<Double3> span() const {
        return !kind && points.size() == 2 ? std::optional(points[1].point - points[0].point) : std::nullopt;
    }
};

} // namespace dexcut::app
