// The hand moves, which are the moves that the user makes with the mouse or the keys, or plays from a path file. They
// are grouped into steps, and a step is undone or redone as a whole.
#pragma once

#include "job/loaded_path.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace dexcut::app {

/// A move with what is needed to undo, record and save it. `toolpath_of` turns hand moves into moves that can be cut.
struct HandMove {
    /// A move as it was first made. Each new placement of the stock transforms this, so rounding errors do not build
    /// up.
    struct Original {
        Pose from;
        Pose to;
        SharedTool tool;
        Placing stock;
    };

    Pose from;
    Waypoint to;
    Mounted tool;
    std::size_t after = 0; ///< The number of program moves that come before this move.
    /// The tool and its spec. If the move adds material, `tool` is the shape that this tool deposits.
    SharedTool named_tool;
    bool recorded = false; ///< True if the move belongs to the recording.
    /// A serial number that starts at 1 and is never reused, so it also identifies the whole sequence of moves up to
    /// this one.
    std::uint64_t serial = 0;
    bool starts_step = false;
    bool changed_nothing = false; ///< True if the move has been cut, and is known to have left the stock unchanged.
    std::uint32_t saved_in = 0;   ///< The number of a file in which the move is saved, or 0 if it is unsaved.

    std::size_t recorded_so_far = 0;
    std::shared_ptr<const Original> original{}; ///< Null until the stock's placement changes.

    /// Returns the bounds of the material that the move adds, which are empty if it adds none.
    Box deposit() const;
    /// Returns true if the move has changed the stock, or may do so when it is cut.
    bool carves() const { return to.cut && !changed_nothing; }
    bool is_unsaved_carving() const { return carves() && saved_in == 0; }
};

Toolpath toolpath_of(std::span<const HandMove> moves);

/// The list of hand moves. It starts with the standing moves, which are those that are cut into the stock or are about
/// to be. `size` and `operator[]` cover only these. After them come the withdrawn moves, which are kept for redoing. A
/// move that was withdrawn by anything but the user's undo, such as a jump back in the program, is called shelved, and
/// still counts as the user's work.
class HandMoves {
  public:
    std::size_t size() const { return standing_; }
    const HandMove& operator[](std::size_t index) const { return moves_[index]; }
    std::span<const HandMove> standing() const { return std::span(moves_).first(standing_); }
    std::span<const HandMove> shelved() const { return wanted().subspan(standing_); }
    /// Returns the standing moves, followed by the shelved ones.
    std::span<const HandMove> wanted() const { return std::span(moves_).first(std::max(standing_, shelved_end_)); }
    /// Returns the standing moves, followed by all the withdrawn ones.
    std::span<const HandMove> all() const { return moves_; }

    /// Returns the serial number of the last of the first `count` moves, or 0 if `count` is 0.
    std::uint64_t serial_of(std::size_t count) const { return count > 0 ? moves_[count - 1].serial : 0; }
    std::uint64_t last_serial() const { return serial_of(standing_); }
    /// Returns the serial number of the last standing move that carves, or 0 if there is none.
    std::uint64_t last_carving() const { return serial_of(carving_end()); }
    /// Returns how many of the standing moves belong to the recording.
    std::size_t recorded_count() const { return standing_ > 0 ? moves_[standing_ - 1].recorded_so_far : 0; }
    /// Returns how many moves, counted from the first, have been cut or shelved before. The others are new.
    std::size_t old_count() const { return old_count_; }
    /// Returns a box that encloses all the material that the moves add. It may be larger than necessary.
    const Box& deposit() const { return deposit_; }

    /// Makes the next move start a step. Moves before the first step cannot be undone.
    void begin_step() { starting_ = true; }
    bool is_step_starting() const { return starting_; }
    /// Appends a standing move, whose serial number must be set. All withdrawn moves are dropped.
    void add(HandMove move);
    /// Keeps the first `count` moves and drops the rest, which leaves nothing to redo.
    void drop_from(std::size_t count);
    /// Drops the moves that the user has undone, and keeps the standing and the shelved ones.
    void drop_undone();

    /// Makes the first `count` moves the standing ones, which withdraws moves or brings them back.
    void stand(std::size_t count);
    /// Marks the standing moves, up to the last that carves, so that they count as shelved once they are withdrawn.
    /// Call this before withdrawing moves that the user did not undo.
    void shelve();

    /// These return the size after undoing or redoing one step, or `size()` if there is no such step. All shelved moves
    /// are redone as one step.
    std::size_t size_undone() const;
    std::size_t size_redone() const;
    /// Returns the number of standing moves that follow at most `program_moves` of the program's moves.
    std::size_t size_up_to(std::size_t program_moves) const;

    /// Notes whether the batch from `first` up to `past` changed the stock.
    void note_result(std::size_t first, std::size_t past, bool changed);
    /// Notes that the file with this number now holds the moves for which `holds` is true, and no others.
    void note_saved(std::uint32_t file, const std::function<bool(const HandMove&)>& holds);
    /// Puts the moves from `first` on into the recording, or takes them out of it.
    void set_recorded_from(std::size_t first, bool recorded);

    /// Limits each move's `after` when the program has become shorter: to `done` for a standing move, and to `all` for
    /// a withdrawn one.
    void limit_to(std::size_t done, std::size_t all);
    /// Transforms the moves to follow a change of the stock's placement. Their tools are scaled with the stock.
    void follow_stock(const Placing& from, const Placing& to);

  private:
    std::size_t carving_end() const;
    void truncate(std::size_t count);
    void find_deposit();

    std::vector<HandMove> moves_;
    std::size_t standing_ = 0;
    std::size_t shelved_end_ = 0;
    std::size_t old_count_ = 0;
    bool starting_ = false;
    Box deposit_;
};

} // namespace dexcut::app
