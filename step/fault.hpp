// Why a STEP file is refused.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace dexcut::step {

struct Fault : std::runtime_error {
    explicit Fault(const std::string& cause, int in_entity = 0, std::size_t on_line = 0)
        : std::runtime_error(cause), entity(in_entity), line(on_line) {}

    int entity;       ///< The number of the entity, or 0.
    std::size_t line; ///< The line, or 0.
};

} // namespace dexcut::step
