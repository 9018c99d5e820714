// Tunes the block sizes by repeatedly cutting a session's last moves and rendering a picture, in a second simulation.
#pragma once

#include "app/viewer/session.hpp"
#include "app/viewer/tuning_search.hpp"
#include "picture/shot.hpp"

#include <memory>
#include <vector>

namespace dexcut::app {

/// It copies what it needs from the session, or shares only what never changes, so it can run on any thread.
class AutotuneRun {
  public:
    AutotuneRun(const Session& session, Shot shot);

    /// Times the work at each block size, and returns the measurements and the chosen sizes. `simulation` must hold the
    /// session's stock, uncut. Throws ResourceError if a block size changes the result.
    Tuning tune(Simulation& simulation, const Progress& progress) const;

  private:
    /// Cuts the moves from `first` up to `past`. The program's moves are numbered first, and the hand moves after them.
    void cut(Simulation& simulation, std::size_t first, std::size_t past, const Progress& progress) const;

    std::shared_ptr<const Toolpath> toolpath_;
    std::size_t program_moves_;
    Toolpath hand_; ///< The hand moves that cut.
    Shot shot_;
};

} // namespace dexcut::app
