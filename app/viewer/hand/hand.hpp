// Moves the tool as the user asks, as far as the depth stop and the guard allow, and repeats each cut in the mirrors.
#pragma once

#include "app/viewer/hand/gizmo.hpp"
#include "app/viewer/hand/mirror.hpp"
#include "app/viewer/hand/obstacles.hpp"
#include "app/viewer/hand/stock_surface.hpp"
#include "app/viewer/hand/typed_pose.hpp"
#include "app/viewer/notices.hpp"
#include "app/viewer/unsaved_work.hpp"
#include "app/viewer/view.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace dexcut::app {

enum class HandMode : std::uint8_t { cut, add, pass };

/// Returns a round number near `value`, which is a power of ten or five times one.
double round_figure(double value);

class Hand {
  public:
    Hand(Session& session, const View& view, UnsavedWork& unsaved, Notices& notices)
        : surface(session, view), obstacles(session), session_(session), view_(view), unsaved_(unsaved),
          notices_(notices) {}

    /// True if moves cut, or add material when the timeline is set to that. If it is false, the tool passes through the
    /// stock.
    bool cutting = true;
    GizmoMode gizmo = GizmoMode::move;
    DragPlane plane = DragPlane::automatic;
    Snap step{1, 15};
    TypedPose typed_pose;
    bool in_tool_axes = false; ///< True if the handles and the jogs follow the tool's axes, and not the part's.
    float steadying = 0;       ///< How many pixels the pointer may stray before a drag follows it.
    Mirror mirror;
    ObstacleKinds guard;
    std::optional<std::size_t> stopped_by; ///< The obstacle at which the guard stopped the last move.
    /// The pose in which the tool was placed for a hole. While it is set, no cut goes further down its axis than
    /// `hole_depth`.
    std::optional<Pose> hole;
    double hole_depth = 5;
    std::vector<std::string> recent_tools; ///< The specs of the tools that have cut, with the newest first.

    StockSurface surface;
    Obstacles obstacles;

    /// Returns true if the user may move the tool, which is whenever no program or path is moving it.
    bool is_free() const { return !session_.timeline().progress() && !session_.timeline().playing(); }
    HandMode mode() const;
    /// Returns the directions of the handles and the jogs, as a matrix's columns.
    Mat3 axes() const;
    /// Returns how far a pose is down the hole, which must be set.
    double depth_in_hole(const Pose& pose) const;
    void set_mode(HandMode wanted);

    /// Moves the tool, and cuts unless cutting is off or the move is `lifted`. It does nothing unless `is_free` is
    /// true. The move starts a new undo step, unless it `continues` a drag.
    void move_tool(const Pose& pose, bool lifted = false, bool continues = false);
    /// Makes one straight move to `typed_pose`.
    void move_to_typed_pose();
    /// Moves one step along an axis, or turns one step about it. `sign` is 1 or -1.
    void jog(int axis, double sign, bool turn, bool lifted);
    /// Changes the jog distance to the next larger or smaller round value.
    void change_step(bool larger);
    /// Chooses a round jog distance that suits the stock's size and the units.
    void choose_step();

    void toggle_recording();
    void clear_recording();
    void replay();

  private:
    Pose within_depth_stop(const Pose& from, const Pose& to) const;
    void cut_toward(const Pose& goal);
    /// Makes as much of a cut as the guard allows. Returns the way out of the obstacle that stopped it, or else zero.
    Double3 cut_guarded(const Pose& goal);
    void note_tool_in_use();

    Session& session_;
    const View& view_;
    UnsavedWork& unsaved_;
    Notices& notices_;
};

} // namespace dexcut::app
