// The hand's moves as a path that repeats them.
#pragma once

#include "app/viewer/hand_moves.hpp"

#include <cstdint>
#include <vector>

namespace dexcut::app {

class Recording {
  public:
    bool on() const { return on_; }
    const std::vector<Waypoint>& path() const { return path_; }

    /// Afresh.
    void start(const Pose& pose) {
        on_ = true;
        path_ = {{pose, false}};
        serials_ = {0};
    }
    void stop() { on_ = false; }

    // These do nothing while it is off.

    void add(const HandMove& move) {
        if (on_) {
            path_.push_back(move.to);
            serials_.push_back(move.serial);
        }
    }

    /// Takes back this move and those after it.
    void withdraw(const HandMove& move) {
        while (on_ && serials_.back() >= move.serial) {
            path_.pop_back();
            serials_.pop_back();
        }
        // It may have been made before the recording began.
        if (on_ && path_.size() == 1) {
            path_.front().pose = move.from;
        }
    }

  private:
    bool on_ = false;
    std::vector<Waypoint> path_;
    std::vector<std::uint64_t> serials_; ///< Of the move behind each waypoint.
};

} // namespace dexcut::app
