// What the common G and M codes mean.
#pragma once

#include <cstdint>

namespace dexcut::app {

/// A code stays in force until another of its group is given.
enum class ModalGroup : std::uint8_t {
    motion,
    plane,
    units,
    compensation,
    length_offset,
    work_offset,
    rotation,
    distance,
    feed_mode,
    cycle_return,
    speed_mode,
    spindle,
    coolant,
    none
};

struct CodeMeaning {
    char letter;
    double number;
    ModalGroup group;
    const char* text;
};

/// Returns null for a code that is not known.
const CodeMeaning* find_code(char letter, double number, bool on_lathe);

} // namespace dexcut::app
