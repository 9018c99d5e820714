// Checks that drills and taps are used as they are made to be, and notes the holes that are tapped.
#pragma once

#include "job/check/inspection.hpp"
#include "verify/exact_scene.hpp"

#include <optional>

namespace dexcut {

/// A design shows a thread as a plain hole, of any size from its minor to its major diameter.
class TappedHoles {
  public:
    void add(const Sweep& feed, double major_radius, double pitch);
    /// Follows a re-clamping of the part.
    void move_by(const RigidMotion& motion);
    bool empty() const { return holes_.empty(); }
    /// Returns true if a difference of `depth` between the part and the target lies within a thread.
    bool allow(Double3 at, double depth, double tolerance) const;

  private:
    struct Hole {
        Double3 point;
        Double3 axis;
        double major_radius;
        double thread_depth;
    };

    std::vector<Hole> holes_;
};

/// Returns nothing unless the tool is a tap, and 0 for a tap whose pitch is not known.
std::optional<double> tap_pitch(const ToolEntry& tool);

void check_tool_use(const Machining& machining, const NumberedPath& path, const ExactScene& scene,
                    Inspection& inspection, TappedHoles& tapped);

} // namespace dexcut
