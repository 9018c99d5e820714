// Decides when a simulation's snapshots are taken and dropped. A checkpoint is a snapshot together with the number of
// moves that had been cut when it was taken.
//
// Checkpoints are spaced by the time that cutting took, so every jump costs about the same: one restore, and the
// cutting from there. They only save time. If there is no memory for them, a jump starts from the raw stock.
#pragma once

#include "app/viewer/hand/hand_moves.hpp"
#include "simulation/simulation.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace dexcut::app {

/// The numbers of program moves and of hand moves that have been cut completely.
struct MoveCounts {
    std::size_t program = 0;
    std::size_t hand = 0;

    std::size_t moves() const { return program + hand; }
};

/// A limit that is unset gets a default that suits the back end.
struct CheckpointLimits {
    std::optional<std::size_t> bytes; ///< By default 1 GiB, or a quarter of the free memory if that is less.
    std::optional<double> least_gap_ms;
    std::size_t count = 64;
};

class Checkpoints {
  public:
    /// Forgets all checkpoints. Call this when the simulation is replaced, or its snapshots are gone.
    void forget();
    /// Passes over the checkpoints that have more of the program's moves than this.
    void forget_after(std::size_t program_moves);
    void set_limits(const CheckpointLimits& limits) { limits_ = limits; }

    /// Takes the first checkpoint if the simulation is uncut and that has not been tried yet. Call this before cutting.
    void begin(Simulation& simulation, bool uncut);
    std::size_t budget() const { return budget_; }
    /// Returns the cutting time that is wanted between checkpoints, which a batch should not exceed.
    double gap_ms() const;

    /// Takes a checkpoint if one is due. Call this after each batch, with the time that the batch took. Leave `reached`
    /// unset if the stock also holds the cut of a partial move.
    void pass(Simulation& simulation, const HandMoves& hand, std::optional<MoveCounts> reached, double ms);

    /// Returns the latest checkpoint from which cutting can go on to `program_moves` and all the moves of `hand`.
    /// Returns zero counts if there is none.
    MoveCounts latest(const HandMoves& hand, std::size_t program_moves) const;
    /// Restores a checkpoint that `latest` returned. Returns false if the simulation had to be reset instead.
    bool restore(Simulation& simulation, MoveCounts counts);

  private:
    struct Mark {
        MoveCounts at;
        std::uint64_t serial;  ///< The serial number of the last hand move that was cut before the checkpoint.
        double gap_ms;         ///< The cutting time since the previous checkpoint.
        bool is_stale = false; ///< The program has changed before it.
    };

    /// Returns how many checkpoints, counted from the first, still agree with the current sequence of moves.
    std::size_t count_on_the_way(const HandMoves& hand) const;
    void take(Simulation& simulation, const Mark& mark);
    void drop_least_useful(Simulation& simulation);
    void give_up(Simulation& simulation);

    CheckpointLimits limits_;
    std::vector<Mark> marks_; ///< One for each snapshot.
    bool begun_ = false;
    std::size_t budget_ = 0;
    double least_gap_ms_ = 0;
    double since_ms_ = 0;
    /// After a snapshot did not fit in memory, the next try waits until `since_ms_` reaches this.
    double retry_ms_ = 0;
};

} // namespace dexcut::app
