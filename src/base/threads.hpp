// Runs parallel work on the number of threads that the user allows.
#pragma once

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace dexcut {

/// Returns an arena with `threads` threads, or one for each core if that is 0. It has no more than oneTBB may start,
/// because that prints a warning when it is asked for more.
inline tbb::task_arena arena_of(int threads) {
    const auto most = static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    return {threads > 0 ? std::min(threads, most) : most};
}

} // namespace dexcut
