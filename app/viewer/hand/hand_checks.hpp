// Finds what the hand's moves run into, as they are made: a fixture, or the stock with the shank or the holder.
#pragma once

#include "app/viewer/hand/obstacles.hpp"
#include "verify/findings.hpp"

#include <map>
#include <vector>

namespace dexcut::app {

class HandChecks {
  public:
    HandChecks(const Session& session, Obstacles& obstacles) : session_(session), obstacles_(obstacles) {}

    /// Tests the moves that are new, or all if a fixture is, for about `budget_ms`. Returns the findings that the last
    /// call did not have. If it throws, it tests no more until the fixtures change.
    std::vector<MoveFinding> poll(double budget_ms);
    bool busy() const { return busy_; }

    /// Returns the findings of the standing moves, which are counted from 0 among those.
    const std::vector<MoveFinding>& findings() const { return findings_; }
    bool has_hit(std::size_t fixture) const;
    /// Returns true if the shank or the holder hit something in the last step.
    bool has_stem_hit() const;

  private:
    void test_fixtures(double budget_ms);
    std::vector<MoveFinding> find() const;

    const Session& session_;
    Obstacles& obstacles_;
    std::pair<std::uint64_t, std::uint64_t>
        tested_for_;                              ///< The obstacles' version, and the first move's serial number.
    std::uint64_t tested_to_ = 0;                 ///< The serial number of the last move that has been tested.
    std::multimap<std::uint64_t, Touch> touches_; ///< These are by the move's serial number.
    std::vector<MoveFinding> findings_;
    bool busy_ = false;
};

} // namespace dexcut::app
