#include "app/viewer/hand/hand_history.hpp"

#include "app/viewer/hand/recording.hpp"

#include <utility>

namespace dexcut::app {

void HandHistory::add(HandMove move) {
    move.recorded = recording_;
    move.serial = ++serials_;
    moves_.add(std::move(move));
    after_resets_.clear();
    if (recording_) {
        earlier_recording_ = {};
    }
}

void HandHistory::withdraw_to(std::size_t count) {
    if (count < moves_.size()) {
        if (count == 0 || moves_[count - 1].recorded_so_far == 0) {
            remember_recording();
        }
        moves_.stand(count);
        moves_.begin_step();
    }
}

void HandHistory::forget() {
    remember_recording();
    moves_ = {};
    before_resets_.clear();
    after_resets_.clear();
}

void HandHistory::reset(const Position& now) {
    moves_.drop_undone();
    after_resets_.assign(1, {});
    redo_reset(now);
}

HandHistory::Position HandHistory::exchange(std::vector<Branch>& from, std::vector<Branch>& to, const Position& now) {
    remember_recording();
    const Position then = from.back().position;
    to.push_back({std::exchange(moves_, std::move(from.back().moves)), now});
    from.pop_back();
    moves_.begin_step();
    return then;
}

void HandHistory::note_saved(std::uint32_t file, const std::function<bool(const HandMove&)>& holds) {
    moves_.note_saved(file, holds);
    for (std::vector<Branch>* branches : {&before_resets_, &after_resets_}) {
        for (Branch& branch : *branches) {
            branch.moves.note_saved(file, holds);
        }
    }
}

void HandHistory::follow_stock(const Placing& from, const Placing& to) {
    HandHistory moved = *this; // This works on a copy, since it can throw halfway.
    moved.moves_.follow_stock(from, to);
    moved.earlier_recording_.follow_stock(from, to);
    for (std::vector<Branch>* branches : {&moved.before_resets_, &moved.after_resets_}) {
        for (Branch& branch : *branches) {
            branch.moves.follow_stock(from, to);
        }
    }
    *this = std::move(moved);
}

void HandHistory::remember_recording() {
    if (moves_.recorded_count() > 0) {
        earlier_recording_ = moves_;
    }
}

void HandHistory::start_recording() {
    recording_ = true;
    moves_.set_recorded_from(moves_.old_count(), true);
}

void HandHistory::clear_recording() {
    moves_.set_recorded_from(0, false);
    earlier_recording_ = {};
}

LoadedPath HandHistory::recorded() const { return path_through(recorded_moves().standing(), WhichMoves::recorded); }

} // namespace dexcut::app
