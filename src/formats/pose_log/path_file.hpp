// Tool paths as tables of poses: recordings, and the logs of trackers and robots (docs/paths.md).
#pragma once

#include "base/error.hpp"
#include "base/pose.hpp"
#include "dexcut/setup.hpp"
#include "formats/shape_spec.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace dexcut {

/// From this waypoint on, the path uses this tool. The move to that waypoint already uses it.
struct ToolChange {
    std::size_t waypoint = 0;
    std::string spec;

    friend bool operator==(const ToolChange&, const ToolChange&) = default;
};

struct Path {
    std::vector<Waypoint> waypoints; ///< Never empty when read.
    Warnings warnings;
    std::vector<ToolChange> tools; ///< In the order of their waypoints. The first may come after waypoint 0.
    std::vector<double> seconds;   ///< The time of each waypoint, or empty if the file gives no times.
    std::optional<ShapeSpec>
        stock; ///< How a recording says that its stock was placed. See formats/pose_log/stock_comment.hpp.
};

/// Throws InputError, starting with `name` and the line.
Path parse_path(std::string bytes, const std::string& name);

Path read_path(const std::string& path);

/// Takes `FILE[,scale=K][,rotate=RX/RY/RZ][,at=X/Y/Z]`. Throws InputError for a faulty suffix.
PathFile parse_path_file(const std::string& text);

/// Reads the file, unless its `bytes` are given, and places the path as a mesh is placed.
Path load_path(const PathFile& source, std::optional<std::string_view> bytes = {});

/// Reading the result gives the same poses, bit for bit. It has the column `add` if a row differs from `adds`, and the
/// column `tool` if there are `tools`, which must be in the order of their waypoints.
std::string format_path(std::span<const Waypoint> waypoints, bool adds = false, std::span<const ToolChange> tools = {});

} // namespace dexcut
