// The machining time of a whole job, along which its operations follow one another.
#pragma once

#include "app/viewer/places.hpp"
#include "job/loaded_job.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace dexcut::app {

class JobClock {
  public:
    struct ToolChange {
        double seconds;
        int tool;
    };

    /// Takes the job's operations, unless it has them already.
    void follow(const LoadedJob& job);

    double total() const { return total_; }
    double seconds_at(std::size_t operation, Place place) const;
    /// Returns when a move starts. The moves are counted through all operations.
    double seconds_at(std::size_t move) const;
    /// Returns an operation and a place in it. The job must have an operation.
    std::pair<std::size_t, Place> at_seconds(double seconds) const;
    const std::vector<ToolChange>& tool_changes() const { return tool_changes_; }

  private:
    struct Stretch {
        std::shared_ptr<const Toolpath> toolpath;
        Places places;
        double start;
    };

    std::vector<Stretch> stretches_;
    std::vector<ToolChange> tool_changes_;
    double total_ = 0;
};

} // namespace dexcut::app
