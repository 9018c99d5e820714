// Chooses the tip, the axis and the size of the hand's tool. Each function returns a new spec or placement for it.
#pragma once

#include "formats/shape_spec.hpp"

#include <optional>
#include <string>

namespace dexcut::app {

// These three take the tool's mesh as it is placed now, and return the motion that is to follow that placement.

/// Puts the origin under the middle of the mesh, if it is far outside it.
std::optional<RigidMotion> sensible_tip(const Box& bounds);
/// Makes a point of the surface the tip, and turns it to face down.
RigidMotion tip_at(const Mesh& mesh, Double3 point);
/// Turns a point of the surface to face the spindle, and puts the tip under the middle of the other end.
RigidMotion spindle_end_at(const Mesh& mesh, Double3 point);

/// Returns the spec of the next larger or smaller tool of the same shape, whose width is a round figure.
std::string resized_spec(const std::string& spec, double width, bool larger);

} // namespace dexcut::app
