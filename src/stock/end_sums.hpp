// Sums over the ends of rays, from which the stock's volume and hash are computed.
#pragma once

#include "base/portable.hpp"

namespace dexcut {

/// The sums are integers that wrap around, so the order in which ends are added never matters.
struct EndSums {
    Counter ends;
    Counter length;     ///< The total length of material along the rays, in steps.
    Counter nodes;      ///< The number of cell centres that lie in material.
    Counter correction; ///< A signed correction to the volume, which stock/measure_kernel.hpp explains.
    Counter hash;

    DEXCUT_HD EndSums& operator+=(const EndSums& more) {
        ends += more.ends;
        length += more.length;
        nodes += more.nodes;
        correction += more.correction;
        hash += more.hash;
        return *this;
    }

    static constexpr std::uint32_t words = 5;
    DEXCUT_HD Counter& word(std::uint32_t i) {
        return i == 0 ? ends : (i == 1 ? length : (i == 2 ? nodes : (i == 3 ? correction : hash)));
    }
};

} // namespace dexcut
