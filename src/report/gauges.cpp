#include "report/gauges.hpp"

#include "base/text.hpp"
#include "formats/vector3.hpp"
#include "verify/measuring.hpp"

#include <fmt/core.h>

namespace dexcut {

const char* v1::name_of(Gauge::Kind kind) noexcept {
    constexpr std::array names{"point", "wall", "hole", "faces"};
    return names[static_cast<std::size_t>(kind)];
}

GaugeReading read_gauge(const Stock& stock, const Gauge& gauge, double reach) {
    GaugeReading reading{gauge.kind};
    const std::optional<SurfacePoint> face = face_near(stock, to_double3(gauge.place), reach);
    if (!face) {
        return reading;
    }
    if (gauge.kind == Gauge::Kind::point) {
        reading.points = {to_vector3(face->point)};
    } else if (gauge.kind == Gauge::Kind::wall) {
        if (const std::optional<SurfacePoint> opposite = opposite_face(stock, *face)) {
            reading.points = {to_vector3(face->point), to_vector3(opposite->point)};
            reading.distance = length(opposite->point - face->point);
        }
    } else if (gauge.kind == Gauge::Kind::hole) {
        if (const std::optional<RoundFeature> round = round_feature_at(stock, *face)) {
            reading.points = {to_vector3(round->ends[0]), to_vector3(round->ends[1])};
            reading.distance = round->depth();
            reading.diameter = round->diameter;
            reading.is_boss = !round->is_hole;
            reading.is_through = round->is_through && round->is_hole;
        }
    } else if (const std::optional<SurfacePoint> other = face_near(stock, to_double3(gauge.other_place), reach)) {
        reading.degrees = angle_between(*face, *other);
        reading.distance = distance_between(*face, *other);
        const Double3 foot = face->point + face->normal * face->height_of(other->point);
        reading.points = {to_vector3(face->point), to_vector3(reading.distance ? foot : other->point)};
    }
    return reading;
}

std::string reading_text(const GaugeReading& reading, bool inches) {
    const auto number = [&](double length) { return fixed_length(length, inches); };
    const char* unit = inches ? "in" : "mm";
    if (reading.points.empty()) {
        return reading.kind == Gauge::Kind::hole ? "no cylindrical wall is there" : "no surface is there";
    }
    const auto [x, y, z] = reading.points.front();
    const std::string distance = number(reading.distance.value_or(0));
    switch (reading.kind) {
    case Gauge::Kind::point:
        return fmt::format("X {} Y {} Z {}", number(x), number(y), number(z));
    case Gauge::Kind::wall:
        return fmt::format("{} {} thick", distance, unit);
    case Gauge::Kind::hole:
        return fmt::format("Ø{} {}, {} {} {}", number(reading.diameter.value_or(0)), unit, distance, unit,
                           reading.is_boss ? "high" : (reading.is_through ? "through" : "deep"));
    case Gauge::Kind::faces:
        break;
    }
    return reading.distance ? fmt::format("{} {} apart", distance, unit)
                            : fmt::format("{:.2f}°", reading.degrees.value_or(0));
}

} // namespace dexcut
