// The geometry of the gizmo, which is the set of handles around the tool's tip, and the poses that dragging them gives.
// Nothing is drawn here.
#pragma once

#include "base/pose.hpp"
#include "geometry/mesh.hpp"
#include "picture/camera.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace dexcut::app {

enum class GizmoMode : std::uint8_t { move, turn };
/// The plane in which the tool is dragged. `automatic` is the XY plane, unless that is seen nearly edge on.
enum class DragPlane : std::uint8_t { automatic, xy, xz, yz, screen };

struct Handle {
    enum class Kind : std::uint8_t { plane, slide, turn };

    Kind kind = Kind::plane;
    int axis = 0;

    friend bool operator==(const Handle&, const Handle&) = default;
};

struct HandleOutline {
    Handle handle;
    std::vector<Pixel> line; ///< A polyline: one point for the centre, an arrow from tail to head, or a ring.
};

/// Returns the distance from the cursor to the nearest point of a polyline, which must have at least one point.
double distance_to(const std::vector<Pixel>& line, Pixel cursor);

/// Returns the outlines of the handles, which reach `size` pixels from the tip. It leaves out arrows that are seen end
/// on and rings that are seen edge on. The columns of `axes` are the handles' directions.
std::vector<HandleOutline> gizmo_outlines(const Camera& camera, Double3 tip, GizmoMode mode, double size,
                                          const Mat3& axes = {});

std::optional<Handle> pick_handle(const std::vector<HandleOutline>& outlines, Pixel cursor, double reach);

/// Returns the nearest point at which the line of sight hits the mesh in the given pose, or nothing if it misses.
std::optional<Double3> pick_mesh(const Mesh& mesh, const Pose& pose, const SightLine& sight);

/// The steps to which a drag's distance and angle are rounded. A step of 0 turns the rounding off.
struct Snap {
    double length = 0;
    double degrees = 0;
};

class ToolDrag {
  public:
    /// Starts a drag. `grip` is the point of the tool that the user has grabbed.
    ToolDrag(const Camera& camera, Handle handle, DragPlane plane, const Pose& start, Double3 grip, Pixel cursor,
             const Mat3& axes = {});

    Handle handle() const { return handle_; }

    /// Returns the tool's pose for a cursor position, or nothing if there is no sensible one, as above the horizon.
    std::optional<Pose> pose_for(Pixel cursor, Snap snap) const;

  private:
    std::optional<Double3> on_plane(Pixel cursor) const;

    Camera camera_;
    Handle handle_;
    Pose start_;
    Double3 grip_;
    Pixel first_cursor_;
    Mat3 axes_;      ///< Its columns are the directions of the handles. A drag in a plane keeps to those of the part.
    Double3 normal_; ///< The normal of the plane onto which the cursor is projected.
};

} // namespace dexcut::app
