// Works out how a tool rests on a surface.
#pragma once

#include "base/pose.hpp"
#include "tools/tool_shape.hpp"

#include <memory>
#include <vector>

namespace dexcut::app {

/// Returns the rotation that follows from `from` by the least turn that points the tool's axis along a unit vector.
Rotation turned_toward(const Rotation& from, Double3 axis);

class ToolSeat {
  public:
    explicit ToolSeat(const ToolShape& tool);

    const ToolShape& tool() const { return tool_; }
    /// Returns half the tool's greatest width across its axis.
    double radius() const { return radius_; }

    /// Returns the pose in which the tool is over a point of a plane, and reaches `depth` under that plane. A ball's
    /// centre is then on the normal through the point, and so is a flat or a sharp tip.
    Pose sunk(Double3 point, Double3 normal, const Rotation& rotation, double depth) const;
    /// Returns how deep the tool must be sunk to stand `height` out of the plane, but no higher than keeps it attached.
    double depth_for(Double3 normal, const Rotation& rotation, double height) const;

    /// Returns points all over the side of the tool that faces down its axis.
    const std::vector<Double3>& underside();

  private:
    /// Returns the vertex that is furthest along a direction in the tool's axes.
    Double3 furthest(Double3 way) const;
    /// Returns how far the tool reaches from `centre_` along a direction in the world.
    double reach(const Rotation& rotation, Double3 way) const;

    ToolShape tool_;
    std::shared_ptr<const Mesh> head_; ///< The tool, without any endless part.
    double radius_;
    Double3 centre_; ///< The centre of curvature of the tip.
    std::vector<Double3> underside_;
};

} // namespace dexcut::app
