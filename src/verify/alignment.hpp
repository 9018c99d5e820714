// Finds where a design lies on a part that has been cut.
//
// Samples of both surfaces vote for a translation under each likely rotation (alignment/candidates.hpp). The best
// results are refined by iterating closest points (alignment/refinement.hpp). The winner is the one that puts most of
// the part's surface on the design's, and least of it inside the design.
#pragma once

#include "geometry/bvh.hpp"
#include "stock/stock.hpp"

#include <functional>

namespace dexcut {

struct Alignment {
    RigidMotion motion;
    double matched_share = 0; ///< The fraction of the design's surface that then lies on or near the part's.
};

/// Returns the motion of the design that fits best. Of several that fit as well, it returns the smallest. The part may
/// have stock left round it. `poll` is called now and then, and may throw.
Alignment align(const Solid& design, const Bvh& tree, const Stock& stock, const std::function<void()>& poll);

} // namespace dexcut
