#include "app/viewer/job_clock.hpp"

#include <algorithm>

namespace dexcut::app {

void JobClock::follow(const LoadedJob& job) {
    if (std::ranges::equal(stretches_, job.operations, {}, &Stretch::toolpath, &LoadedOperation::toolpath)) {
        return;
    }
    *this = {};
    for (const LoadedOperation& operation : job.operations) {
        const Toolpath& toolpath = *operation.toolpath;
        const Places& places =
            stretches_.emplace_back(Stretch{operation.toolpath, Places(toolpath.program()), total_}).places;
        for (std::size_t move = 0; toolpath.program().changes_tools && move < toolpath.path.size(); ++move) {
            if (move == 0 || toolpath.path.tool(move) != toolpath.path.tool(move - 1)) {
                tool_changes_.push_back({total_ + places.seconds_at({move, 0}), toolpath.path.tool(move)});
            }
        }
        total_ += places.seconds_at({toolpath.path.size(), 0});
    }
}

double JobClock::seconds_at(std::size_t operation, Place place) const {
    return stretches_[operation].start + stretches_[operation].places.seconds_at(place);
}

double JobClock::seconds_at(std::size_t move) const {
    for (const Stretch& stretch : stretches_) {
        if (move < stretch.toolpath->stop) {
            return stretch.start + stretch.places.seconds_at({move, 0});
        }
        move -= stretch.toolpath->stop;
    }
    return total_;
}

std::pair<std::size_t, Place> JobClock::at_seconds(double seconds) const {
    const auto after = std::ranges::upper_bound(stretches_, std::max(seconds, 0.0), {}, &Stretch::start);
    const Stretch& own = *std::prev(after);
    const Place place =
        seconds >= total_ ? Place{own.toolpath->path.size(), 0} : own.places.at_seconds(seconds - own.start);
    return {after - stretches_.begin() - 1, seconds > own.start ? place : Place{}};
}

} // namespace dexcut::app
