// Converts between the hand's moves and the strokes that a job file keeps.
#pragma once

#include "app/viewer/hand/hand_moves.hpp"
#include "dexcut/job_file.hpp"

#include <memory>
#include <vector>

namespace dexcut::app {

/// What a job file holds of the hand's work, with its tools loaded.
struct StoredHand {
    std::vector<HandMove> moves; ///< Their `after` and `serial` are not set.
    std::size_t standing = 0;    ///< The rest are undone.
    HandState state;             ///< Its own strokes are left out.
};

/// Takes the strokes and the hand's state out of a job. Throws InputError for a tool that cannot be loaded.
std::shared_ptr<const StoredHand> take_stored_hand(JobFile& job, Warnings& warnings);

/// Puts the moves into a job as its strokes. Those that are shelved count as done.
void store_moves(const HandMoves& moves, JobFile& job);

} // namespace dexcut::app
