// A path with its tools loaded, ready to be cut.
#pragma once

#include "base/error.hpp"
#include "dexcut/setup.hpp"
#include "formats/shape_spec.hpp"
#include "job/named_tool.hpp"
#include "job/similarity.hpp"
#include "toolpath/toolpath.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace dexcut {

/// Returns a caller's pose with a unit rotation. Throws InputError if it is not valid.
Pose checked_pose(const ToolPose& pose);
inline ToolPose public_pose(const Pose& pose) {
    return {to_vector3(pose.position), {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}};
}

/// A tool change in a path. The tool is used from the move that ends at `waypoint` onward.
struct PathTool {
    std::size_t waypoint = 0;
    SharedTool tool;
};

/// Returns the entry that applies to a waypoint, or null if the first entry comes later.
const PathTool* tool_at(std::span<const PathTool> tools, std::size_t waypoint);

struct LoadedPath {
    std::vector<Waypoint> waypoints;
    std::vector<PathTool> tools; ///< The tool changes, in the order of their waypoints.

    /// Returns true if the path has no tool, or a waypoint cuts before the first tool is mounted.
    bool lacks_a_tool() const;
    /// Returns a move for each waypoint, the first of which cuts in place. If `adds` is true, the moves add material
    /// unless their waypoints say otherwise. `lacks_a_tool` must be false.
    Toolpath toolpath(bool adds, const std::string& file = {}) const;
    /// Transforms the poses, and scales the tools to match.
    void transform(const Similarity& similarity);
};

/// The set-up in which a path is going to be cut.
struct PathContext {
    /// The stock. If the file records another placement of this stock, the path is moved to match the present one.
    ShapeSpec stock;
    SharedTool tool; ///< The tool for the rows before the file names one. It may be null.
    bool on_lathe = false;
    std::optional<std::string_view> bytes{}; ///< These stand in for what the file holds.
};

/// Reads and places a path, and loads the tools that its file names. Throws InputError.
LoadedPath load_path_with_tools(const PathFile& source, const PathContext& context, Warnings& warnings);

/// Returns the strokes as one path. `loaded` has the tools by their specs, and gains those that it lacks.
LoadedPath load_strokes(std::span<const Stroke> strokes, std::map<std::string, SharedTool>& loaded, Warnings& warnings);

/// Returns the text of a path file that is to be written as `file`. If `names_tools` is true, the text names the tools,
/// with paths to their meshes that work from any current folder. `adds` says whether rows add material when the file
/// has no column for that.
std::string format_path_with_tools(const LoadedPath& path, const std::string& file, bool adds, bool names_tools);

} // namespace dexcut
