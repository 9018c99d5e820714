// Parses a path's spec, which is a file name with optional `,scale=`, `,rotate=` and `,at=` suffixes, and loads the
// path with that placement applied.
#include "base/error.hpp"
#include "base/file.hpp"
#include "formats/pose_log/path_file.hpp"
#include "formats/shape_spec.hpp"

#include <fmt/core.h>

#include <cmath>

namespace dexcut {
namespace {

bool has_table_extension(const std::string& file) {
    const std::string extension = extension_of(file);
    return extension == ".csv" || extension == ".tsv" || extension == ".txt";
}

} // namespace

PathFile parse_path_file(const std::string& text) {
    const ShapeSpec spec = without_tool_suffixes(split_placing(text, has_table_extension));
    return {spec.source, placement_of(spec.placing)};
}

Path load_path(const PathFile& source, std::optional<std::string_view> bytes) {
    const std::string& file = source.path;
    const Placing placing = placing_of(source.placement);
    if (placing.scale <= 0) {
        throw InputError(file, "the scale must be more than 0");
    }
    Path path = bytes ? parse_path(std::string(*bytes), file) : read_path(file);
    if (placing == Placing{}) {
        return path;
    }
    // The user has placed the path explicitly, so the stock placement recorded in the file no longer applies.
    path.stock.reset();
    const Rotation turn = Rotation::from_degrees(placing.degrees);
    const Mat3 matrix = turn.matrix() * placing.scale;
    for (Waypoint& waypoint : path.waypoints) {
        Pose& pose = waypoint.pose;
        pose = {matrix * pose.position + placing.at, (turn * pose.rotation).unit()};
        if (!std::isfinite(length(pose.position)) || largest(absolute(pose.position)) > max_coordinate) {
            throw InputError(file, waypoint.line,
                             fmt::format("once placed, the position is beyond the limit of ±{:g}", max_coordinate));
        }
    }
    return path;
}

} // namespace dexcut
