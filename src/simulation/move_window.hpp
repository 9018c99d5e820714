// Divides a row of a toolpath's moves into chords on several threads.
#pragma once

#include "base/large_array.hpp"
#include "cut/chords.hpp"
#include "toolpath/program_path.hpp"

#include <vector>

namespace dexcut {

class MoveWindow {
  public:
    /// Takes the moves from `first` up to `past`, as far as their chords number no more than `most_chords`. It also
    /// stops before a move that cannot be divided, so that playing that move alone reports the error in its turn.
    void take(const ProgramPath& path, std::size_t first, std::size_t past, double tolerance, std::size_t most_chords);

    std::size_t moves() const { return starts_.size() - 1; }
    /// The result is valid until the next call of `take`.
    Chords chords() const;

  private:
    LargeArray<std::optional<DiscretisedMove>> motions_;
    std::vector<std::size_t> starts_{0}; ///< The number of chords before each move, followed by the total.
};

} // namespace dexcut
