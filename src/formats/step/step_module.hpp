// What passes between dexcut and the module that reads STEP files, whose source is in `step/`. The module is loaded
// only when such a file is read, because OpenCASCADE takes longer to load than many jobs take to run.
#pragma once

#include "geometry/mesh.hpp"

#include <cstddef>
#include <string>

namespace dexcut {

struct StepReading {
    Mesh mesh;              ///< In millimetres.
    std::size_t bodies = 0; ///< The number in the file, whichever were read.
    std::string fault;      ///< Why the file is refused, or nothing.
    std::size_t line = 0;   ///< The line of the fault, if that is known.
    int entity = 0;         ///< Otherwise the number of the entity that has the fault, if that is known.
};

/// Reads body number `body`, counted from 1, or all of them for 0. The mesh stays empty if there is no such body. Only
/// one thread at a time may call it. It throws only `std::bad_alloc`.
extern "C" [[gnu::visibility("default")]] void dexcut_read_step(const std::string& text, int body, StepReading& result);

} // namespace dexcut
