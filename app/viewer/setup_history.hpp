// The set-ups that the scene has had, for undoing and redoing.
#pragma once

#include "app/viewer/edits.hpp"

#include <vector>

namespace dexcut::app {

class SetupHistory {
  public:
    /// Notes an edit that has been adopted, and returns true if it changed the set-up. `hand_serial` is the serial
    /// number of the last hand move that stood before it.
    bool note(Edit::Role role, const Scene& before, const Scene& after, std::uint64_t hand_serial);
    /// Forgets what could be redone. Call this when the user moves the tool.
    void forget_undone() { undone_.clear(); }

    // These take the serial number of the last hand move that stands, and return true if the set-up's turn comes before
    // that of the hand moves.
    bool undoes_next(std::uint64_t hand_serial) const {
        return !done_.empty() && done_.back().hand_serial >= hand_serial;
    }
    bool redoes_next(std::uint64_t hand_serial) const {
        return !undone_.empty() && undone_.back().hand_serial <= hand_serial;
    }
    Edit undo() const { return return_to(done_.back(), Edit::Role::undo); }
    Edit redo() const { return return_to(undone_.back(), Edit::Role::redo); }

  private:
    struct State {
        Setup setup;
        std::size_t current;
        bool stock_is_placeholder;
        HandTool tool;
        std::uint64_t hand_serial;
    };

    static Edit return_to(const State& state, Edit::Role role);

    std::vector<State> done_;
    std::vector<State> undone_;
};

} // namespace dexcut::app
