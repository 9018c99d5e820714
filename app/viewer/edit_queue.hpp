// Prepares edits of the scene on another thread, one after the other, so that the window goes on drawing.
#pragma once

#include "app/viewer/background.hpp"
#include "app/viewer/session.hpp"

#include <deque>
#include <optional>

namespace dexcut::app {

class EditQueue {
  public:
    void add(Edit edit) { waiting_.push_back(std::move(edit)); }
    bool busy() const { return work_.busy() || !waiting_.empty(); }

    /// Starts the next edit on `scene` if none is running, and waits up to `wait_ms` for the running one. Returns its
    /// result if it is done, and throws what it threw.
    std::optional<Prepared> poll(const Scene& scene, double wait_ms);

    /// Returns the edit that is running, or else the last one that ran.
    const Edit& current() const { return current_; }

    struct Status {
        std::string doing;
        double done;
        double ms;
    };

    std::optional<Status> status() const;
    /// Drops all edits. A running edit stops at its next report of progress, and its result is ignored.
    void cancel();
    /// Cancels the running edit and queues it again, so that the next `poll` starts it on the scene as it is then.
    void restart();

  private:
    std::deque<Edit> waiting_;
    Edit current_{};
    Background<Prepared> work_;
};

} // namespace dexcut::app
