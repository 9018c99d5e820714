// The material that lies inside a tool.
#pragma once

#include "base/vec.hpp"

namespace dexcut {

/// Its members mean the same as those of the public `ToolContact`. All are zero if the tool touches nothing.
struct Overlap {
    double volume = 0;
    double depth = 0;
    Double3 centroid;
    Double3 normal;

    explicit operator bool() const { return volume > 0; }
};

} // namespace dexcut
