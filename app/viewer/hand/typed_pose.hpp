// A pose that is being typed field by field. The tool does not move until it is confirmed.
#pragma once

#include "base/pose.hpp"

#include <array>
#include <optional>

namespace dexcut::app {

struct TypedPose {
    /// Each field is unset until a number is typed into it.
    using Fields = std::array<std::optional<double>, 3>;

    Fields tip;
    Fields degrees;

    static bool has_any(const Fields& fields) { return fields != Fields{}; }
    static Double3 filled(const Fields& fields, Double3 others) {
        return {fields[0].value_or(others.x), fields[1].value_or(others.y), fields[2].value_or(others.z)};
    }

    bool pending() const { return has_any(tip) || has_any(degrees); }

    /// Returns `present` with the typed fields in place of its own values.
    Pose over(const Pose& present) const {
        return {filled(tip, present.position), has_any(degrees)
                                                   ? Rotation::from_degrees(filled(degrees, present.rotation.degrees()))
                                                   : present.rotation};
    }
};

} // namespace dexcut::app
