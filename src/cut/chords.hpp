// A long series of straight sweeps whose poses are computed on request, so that several threads can share that work.
#pragma once

#include "base/pose.hpp"

#include <functional>

namespace dexcut {

struct Chords {
    /// `move` counts from the move that the first chord belongs to.
    using Visitor = std::function<void(const Pose& from, const Pose& to, std::uint32_t move)>;

    std::size_t count;
    /// Calls the visitor for the chords from `first` up to `past`, in order. Any thread may call it.
    std::function<void(std::size_t first, std::size_t past, const Visitor& visitor)> visit;
};

} // namespace dexcut
