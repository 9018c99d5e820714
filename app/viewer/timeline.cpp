#include "app/viewer/timeline.hpp"

#include <algorithm>
#include <utility>

namespace dexcut::app {
namespace {

/// A tool that is shown on an arc is at most this many millimetres from its true position.
constexpr double pose_tolerance = 0.002;

} // namespace

void Timeline::set_program(const LoadedOperation* operation) {
    const bool at_end = !(goal_ < last_place());
    places_.reset();
    toolpath_ = operation != nullptr ? operation->toolpath : nullptr;
    spindle_.set_program(operation);
    breakpoints_.clear();
    if (toolpath_) {
        places_.emplace(toolpath_->path.program());
    }
    pause();
    done_ = {};
    goal_ = at_end ? last_place() : std::min(Place{goal_.moves, 0}, last_place());
    history_.moves().limit_to(goal_.moves, last_place().moves);
    if (toolpath_ && (hand().size() == 0 || hand()[hand().size() - 1].after < goal_.moves)) {
        goal_pose_ = pose_at(goal_);
    }
}

Place Timeline::last_place() const { return {toolpath_ ? toolpath_->path.size() : 0, 0}; }

Pose Timeline::pose_at(Place place) const { return dexcut::pose_at(toolpath_->path, place); }

nc::Joints Timeline::joints_at(Place place) const {
    const ProgramPath& path = toolpath_->path;
    const std::optional<DiscretisedMove> motion =
        place.part > 0 ? path.discretise(place.moves, pose_tolerance) : std::nullopt;
    return motion ? motion->joints_at(place.part) : path.shown_after(place.moves);
}

nc::Joints Timeline::joints() const {
    nc::Joints joints = joints_at(done_);
    if (pose() != pose_at(done_)) {
        joints.tip = toolpath_->path.program().kinematics.to_machine(pose().position, joints.angles);
    }
    return joints;
}

void Timeline::aim_at(Place place) {
    pose_ = pose();
    goal_ = std::min(place, last_place());
    goal_pose_ = pose_at(goal_);
}

void Timeline::seek(Place place) {
    if (!toolpath_) {
        return;
    }
    pause();
    aim_at(place);
    if (const std::size_t earlier = hand().size_up_to(goal_.moves); earlier < hand().size()) {
        history_.moves().shelve();
        history_.withdraw_to(earlier);
    }
    shortcut(goal_ < done_ || (has_preview_cuts_ && goal_.part == 0));
}

void Timeline::stand_at(MoveCounts counts) {
    done_ = {counts.program, 0};
    cursor_ = {counts.program, 0, 0};
    hand_done_ = counts.hand;
    has_preview_cuts_ = false;
}

void Timeline::shortcut(bool has_diverged) {
    const MoveCounts nearest = checkpoints_.latest(hand(), goal_.moves);
    if (has_diverged || nearest.moves() > done_.moves + hand_done_) {
        stand_at(nearest);
        rewound_ = true;
    }
    catch_up();
}

void Timeline::play() {
    if (toolpath_) {
        stop();
        if (!(goal_ < last_place())) {
            seek({});
        }
        clock_ = places_->seconds_at(goal_);
    }
}

bool Timeline::tick(double seconds) {
    if (!clock_ || waiting()) {
        return false;
    }
    *clock_ += seconds;
    const auto breakpoint = std::ranges::upper_bound(breakpoints_, goal_.moves);
    const Place stop = breakpoint != breakpoints_.end() ? Place{*breakpoint, 0} : last_place();
    aim_at(std::clamp(places_->at_seconds(*clock_), goal_, std::max(goal_, stop)));
    if (goal_ == stop) {
        pause();
    }
    return goal_ == last_place();
}

void Timeline::catch_up() {
    catching_up_from_ = done_.moves + hand_done_;
    catching_up_since_.lap();
    hurry();
}

void Timeline::start_over() {
    stand_at({});
    checkpoints_.forget();
    inspector_.reset();
    rewound_ = false;
    sizer_ = {};
    catch_up();
}

void Timeline::cut_again_from(std::size_t unchanged) {
    checkpoints_.forget_after(unchanged);
    inspector_.reset();
    shortcut(true);
}

void Timeline::follow_grown() {
    const bool was_free = !catching_up_from_;
    const bool was_paced = paced_;
    start_over();
    paced_ = was_paced;
    if (was_free && !(done_ < goal_)) {
        catching_up_from_.reset();
    }
}

std::optional<double> Timeline::progress_after(std::size_t hand_moves) const {
    const std::size_t done = done_.moves + hand_moves;
    const std::size_t all = goal_.moves + hand().size();
    if (!catching_up_from_ || done >= all) {
        return std::nullopt;
    }
    return (static_cast<double>(done - *catching_up_from_) + (done_.moves < goal_.moves ? done_.part : 0)) /
           static_cast<double>(all - *catching_up_from_);
}

void Timeline::stop() {
    goal_pose_ = pose();
    if (hand_done_ < std::min(hand().old_count(), hand().size())) {
        history_.moves().shelve(); // They were cut once already, so they are the user's work.
        history_.withdraw_to(hand_done_);
    } else if (hand_done_ < hand().size()) {
        history_.moves().drop_from(hand_done_);
    }
    goal_ = done_;
    catching_up_from_.reset();
    hurry();
    pause();
}

Origin Timeline::origin(std::size_t move) const {
    std::size_t by_hand = 0;
    for (; by_hand < hand().size() && hand()[by_hand].after + by_hand <= move; ++by_hand) {
        if (hand()[by_hand].after + by_hand == move) {
            return {"", hand()[by_hand].to.line};
        }
    }
    return toolpath_ ? toolpath_->origin(move - by_hand) : Origin{};
}

} // namespace dexcut::app
