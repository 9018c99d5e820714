// The moves made by hand, in the steps that are undone and redone.
#pragma once

#include "scene/course.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace dexcut::app {

struct HandMove : ToolMove {
    std::size_t after;        ///< This many of the program's moves.
    std::uint64_t serial = 0; ///< From 1, and never used again. So it stands for all the moves up to this one too.
    bool starts_step = false;
    bool in_vain = false;     ///< It has been cut, and is known to have changed nothing.
    std::size_t path_end = 0; ///< The number of moves up to the last so far that came from a file.
};

/// Its size and its items are those of the moves that stand. Those that were withdrawn wait behind them.
class HandMoves {
  public:
    std::size_t size() const { return standing_; }
    const HandMove& operator[](std::size_t index) const { return moves_[index]; }
    /// Of the last of the first `count` moves; 0 for none.
    std::uint64_t serial_of(std::size_t count) const { return count > 0 ? moves_[count - 1].serial : 0; }

    /// Holds all that the moves add, and perhaps more.
    const Box& deposit() const { return deposit_; }
    /// Up to the last that came from a file, standing or not.
    std::span<const HandMove> through_paths() const {
        return std::span(moves_).first(moves_.empty() ? 0 : moves_.back().path_end);
    }

    /// The serial of the last move that removed material or yet may; 0 for none.
    std::uint64_t last_carving() const {
        std::size_t count = standing_;
        while (count > 0 && (!moves_[count - 1].to.cut || moves_[count - 1].in_vain)) {
            --count;
        }
        return serial_of(count);
    }

    /// As `last_carving`, but also of the moves that were withdrawn without being undone by the user.
    std::uint64_t last_wanted() const { return std::max(last_carving(), shelved_); }
    /// Call it before such moves are withdrawn.
    void shelve() { shelved_ = last_wanted(); }
    bool has_shelved() const { return shelved_ > serial_of(standing_); }

    /// For the moves from `first` up to `past`.
    void note_result(std::size_t first, std::size_t past, bool removed) {
        for (std::size_t i = first; i < past; ++i) {
            moves_[i].in_vain = !removed;
        }
    }

    /// The next move starts a step. Moves before the first step cannot be undone.
    void begin_step() { starting_ = true; }

    /// What was withdrawn can no longer come back.
    void add(HandMove move) {
        move.serial = ++serials_;
        move.starts_step = std::exchange(starting_, false);
        truncate(standing_);
        move.path_end = move.to.line != 0 ? standing_ + 1 : through_paths().size();
        deposit_.include(move.deposit());
        moves_.push_back(std::move(move));
        ++standing_;
    }

    /// Keeps the first `count`, and nothing to redo.
    void truncate(std::size_t count) {
        moves_.resize(count);
        shelved_ = 0;
        standing_ = count;
    }

    /// Also takes what they would have added out of `deposit`.
    void drop_from(std::size_t count) {
        truncate(count);
        deposit_ = {};
        for (const HandMove& move : moves_) {
            deposit_.include(move.deposit());
        }
    }

    /// Withdraws moves or brings them back.
    void stand(std::size_t count) {
        standing_ = count;
        shelved_ = serial_of(count) >= shelved_ ? 0 : shelved_;
    }

    /// The size without the last step, or with the next one; `size()` if there is none. All that is shelved is one.
    std::size_t size_undone() const {
        std::size_t count = standing_;
        while (count > 0 && !moves_[count - 1].starts_step) {
            --count;
        }
        return count > 0 ? count - 1 : standing_;
    }
    std::size_t size_redone() const {
        std::size_t count = std::min(standing_ + 1, moves_.size());
        while (count < moves_.size() && (!moves_[count].starts_step || moves_[count].serial <= shelved_)) {
            ++count;
        }
        return count;
    }

    /// The number that come no later than after this many of the program's moves.
    std::size_t size_up_to(std::size_t program_moves) const {
        std::size_t count = standing_;
        while (count > 0 && moves_[count - 1].after > program_moves) {
            --count;
        }
        return count;
    }

    /// For a program that has become shorter.
    void limit_to(std::size_t program_moves) {
        truncate(standing_);
        for (HandMove& move : moves_) {
            move.after = std::min(move.after, program_moves);
        }
    }

  private:
    std::vector<HandMove> moves_;
    std::size_t standing_ = 0;
    std::uint64_t serials_ = 0;
    std::uint64_t shelved_ = 0;
    bool starting_ = false;
    Box deposit_;
};

} // namespace dexcut::app
