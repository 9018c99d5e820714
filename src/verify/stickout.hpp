// Finds how short a tool may stick out of its holder.
#pragma once

#include "verify/exact_scene.hpp"

namespace dexcut {

/// Returns the least height above the tip, in whole hundredths of a millimetre, at which the holder of one of the
/// checked toolpath's tools clears the stock and the fixtures on all its moves. The tool must have a holder. Where the
/// stock is not known exactly, or takes too long to search, the result clears but may be longer than it need be.
double least_stickout(const ExactScene& scene, int tool);

} // namespace dexcut
