// The history of the hand moves (hand_moves.hpp): the current moves, those that a reset of the stock has put aside, and
// the recording, which is the moves that the user has chosen to record as a path.
#pragma once

#include "app/viewer/hand/hand_moves.hpp"
#include "app/viewer/places.hpp"

#include <functional>
#include <vector>

namespace dexcut::app {

class HandHistory {
  public:
    /// The timeline's goal and the tool's pose, which are kept with a reset so that undoing it can restore them.
    struct Position {
        Place goal;
        Pose pose;
    };

    HandMoves& moves() { return moves_; }
    const HandMoves& moves() const { return moves_; }

    /// Adds a move, and gives it its serial number. What was undone can then no longer be redone.
    void add(HandMove move);
    /// Takes all but the first `count` moves out of the stock, and keeps them for redoing.
    void withdraw_to(std::size_t count);
    /// Drops all moves and all resets permanently. A recording can still be saved afterwards.
    void forget();

    // One step of undo or redo is a drag, a jog, a path or a reset.
    bool can_undo() const { return moves_.size_undone() != moves_.size() || !before_resets_.empty(); }
    bool can_redo() const { return moves_.size_redone() != moves_.size() || !after_resets_.empty(); }

    /// Puts all moves aside, so that `undo_reset` can bring them back.
    void reset(const Position& now);
    // These undo or redo a reset, and return the timeline's position that belongs with the moves that they bring back.
    // There must be a reset to undo or redo.
    Position undo_reset(const Position& now) { return exchange(before_resets_, after_resets_, now); }
    Position redo_reset(const Position& now) { return exchange(after_resets_, before_resets_, now); }

    /// Calls HandMoves::note_saved on the current moves, and on those that are kept for undoing and redoing resets.
    void note_saved(std::uint32_t file, const std::function<bool(const HandMove&)>& holds);
    /// Transforms all moves to follow a change of the stock's placement. If it throws, nothing has changed.
    void follow_stock(const Placing& from, const Placing& to);

    /// Returns true while new moves are added to the recording.
    bool recording() const { return recording_; }
    void set_recording(bool on) { recording_ = on; }
    /// Starts or resumes the recording. Moves that have not been cut yet are added to it too.
    void start_recording();
    /// Empties the recording, and leaves the stock as it is.
    void clear_recording();
    /// Returns the recorded moves that are standing, as a path. If a reset or an undo has left none, it returns the
    /// recording as it was before that.
    LoadedPath recorded() const;
    /// Returns the number of moves in the recording that `recorded` returns.
    std::size_t recorded_count() const { return recorded_moves().recorded_count(); }

  private:
    struct Branch {
        HandMoves moves;
        Position position;
    };

    /// Pushes the current moves and `now` onto `to`, and pops the last entry of `from` to replace them. Returns that
    /// entry's position.
    Position exchange(std::vector<Branch>& from, std::vector<Branch>& to, const Position& now);
    void remember_recording();
    const HandMoves& recorded_moves() const { return moves_.recorded_count() > 0 ? moves_ : earlier_recording_; }

    HandMoves moves_;
    std::uint64_t serials_ = 0;
    std::vector<Branch> before_resets_; ///< The state that undoing each reset brings back.
    std::vector<Branch> after_resets_;  ///< The state that redoing each reset brings back.
    bool recording_ = false;
    HandMoves earlier_recording_; ///< A copy of the moves, made when recorded ones were last about to be removed.
};

} // namespace dexcut::app
