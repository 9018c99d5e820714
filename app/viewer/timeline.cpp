#include "app/viewer/timeline.hpp"

#include "scene/deposit.hpp"

#include <algorithm>
#include <utility>

namespace dexcut::app {
namespace {

/// In millimetres, for showing the tool on an arc.
constexpr double pose_tolerance = 0.002;

} // namespace

const machine::Mounted& Timeline::tool() const {
    if (!machining_ || machining_->magazine.empty()) {
        return hand_tool_;
    }
    const machine::Magazine& tools = machining_->magazine;
    const auto found = tools.find(machining_->path.size() > 0 ? machining_->path.tool(done_.current()) : 0);
    return found != tools.end() ? found->second : tools.begin()->second;
}

machine::Mounted Timeline::tool_for(bool adds) {
    if (adds && depositing_ != tool().shape) {
        depositing_ = tool().shape;
        deposit_ = deposit_of(depositing_);
    }
    return {adds ? deposit_ : tool().shape, tool().colour};
}

void Timeline::add_hand_move(Waypoint to) {
    to.adds = to.adds.value_or(adding_) && !tool().shape.insert;
    hand_.add({{std::exchange(goal_pose_, to.pose), to, tool_for(*to.adds)}, goal_.moves});
}

void Timeline::move_by_hand(const Pose& pose, bool cut) {
    const Pose next{pose.position, pose.rotation.unit()};
    check_pose(next);
    if (next != goal_pose_) {
        pose_ = this->pose();
        add_hand_move({next, cut});
    }
}

void Timeline::play_path(std::span<const Waypoint> path) {
    pause();
    pose_ = pose();
    catch_up();
    paced_ = true;
    goal_pose_ = {path.front().pose.position, path.front().pose.rotation.unit()};
    begin_step();
    if (recording()) {
        add_hand_move({goal_pose_, false});
    }
    for (Waypoint waypoint : path) {
        waypoint.pose.rotation = waypoint.pose.rotation.unit();
        add_hand_move(waypoint);
    }
}

void Timeline::withdraw_to(std::size_t hand_moves) {
    if (hand_moves < hand_.size()) {
        recording_.withdraw(hand_[hand_moves]);
        hand_.stand(hand_moves);
        first_new_move_ = std::min(first_new_move_, hand_moves);
        begin_step();
    }
}

/// Unless some of the program must be cut, the hand stays free, so that a key right after this one is not lost.
void Timeline::follow_hand(bool astray) {
    shortcut(astray);
    if (!(done_ < goal_)) {
        catching_up_from_.reset();
    }
}

void Timeline::undo() {
    const std::size_t kept = hand_.size_undone();
    if (kept == hand_.size()) {
        return;
    }
    pause();
    pose_ = pose();
    goal_pose_ = hand_[kept].after == goal_.moves ? hand_[kept].from : goal_pose_;
    withdraw_to(kept);
    follow_hand(hand_done_ > kept);
}

void Timeline::redo() {
    const std::size_t first = hand_.size();
    if (hand_.size_redone() == first) {
        return;
    }
    pause();
    pose_ = pose();
    hand_.stand(hand_.size_redone());
    const HandMove& last = hand_[hand_.size() - 1];
    goal_ = std::max(goal_, Place{last.after, 0});
    goal_pose_ = last.after == goal_.moves ? last.to.pose : goal_pose_;
    follow_hand(hand_[first].after < done_.moves);
}

void Timeline::seek_hand(std::size_t count) {
    pose_ = pose();
    withdraw_to(count);
    hand_.stand(count);
    goal_pose_ = hand_[count - 1].to.pose;
    follow_hand(hand_done_ > count);
}

void Timeline::set_program(std::shared_ptr<const Machining> machining) {
    const bool at_end = !(goal_ < last_place());
    places_.reset();
    machining_ = std::move(machining);
    if (machining_) {
        places_.emplace(machining_->path.program());
    }
    pause();
    done_ = {};
    goal_ = at_end ? last_place() : std::min(Place{goal_.moves, 0}, last_place());
    hand_.limit_to(goal_.moves);
    if (machining_ && (hand_.size() == 0 || hand_[hand_.size() - 1].after < goal_.moves)) {
        goal_pose_ = pose_at(goal_);
    }
}

Place Timeline::last_place() const {
    return {machining_ ? (machining_->obstacle ? machining_->obstacle->move : machining_->path.size()) : 0, 0};
}

Pose Timeline::pose_at(Place place) const {
    const machine::Toolpath& path = machining_->path;
    const std::optional<machine::Leg> leg = place.part > 0 ? path.leg(place.moves, pose_tolerance) : std::nullopt;
    return leg ? leg->pose_at(place.part) : path.program().kinematics.to_part(path.shown_after(place.moves));
}

gcode::Joints Timeline::joints_at(Place place) const {
    const machine::Toolpath& path = machining_->path;
    const std::optional<machine::Leg> leg = place.part > 0 ? path.leg(place.moves, pose_tolerance) : std::nullopt;
    return leg ? leg->joints_at(place.part) : path.shown_after(place.moves);
}

gcode::Joints Timeline::joints() const {
    gcode::Joints joints = joints_at(done_);
    if (pose() != pose_at(done_)) {
        joints.tip = machining_->path.program().kinematics.to_machine(pose().position, joints.angles);
    }
    return joints;
}

void Timeline::aim_at(Place place) {
    pose_ = pose();
    goal_ = std::min(place, last_place());
    goal_pose_ = pose_at(goal_);
}

void Timeline::seek(Place place) {
    if (!machining_) {
        return;
    }
    pause();
    aim_at(place);
    withdraw_to(hand_.size_up_to(goal_.moves));
    shortcut(goal_ < done_ || (smudged_ && goal_.part == 0));
}

void Timeline::stand_at(Milestone milestone) {
    done_ = {milestone.program, 0};
    cursor_ = {milestone.program, 0, 0};
    hand_done_ = milestone.hand;
    smudged_ = false;
    record_new_moves();
}

void Timeline::shortcut(bool astray) {
    const Milestone nearest = checkpoints_.latest(hand_, goal_.moves);
    if (astray || nearest.moves() > done_.moves + hand_done_) {
        stand_at(nearest);
        rewound_ = true;
    }
    catch_up();
}

void Timeline::play() {
    if (machining_) {
        stop();
        if (!(goal_ < last_place())) {
            seek({});
        }
        clock_ = places_->seconds_at(goal_);
    }
}

void Timeline::tick(double seconds) {
    if (clock_ && !waiting()) {
        *clock_ += seconds;
        aim_at(std::max(goal_, places_->at_seconds(*clock_)));
        if (goal_ == last_place()) {
            pause();
        }
    }
}

void Timeline::catch_up() {
    catching_up_from_ = done_.moves + hand_done_;
    catching_up_since_.lap();
    hurry();
}

void Timeline::start_over() {
    stand_at({});
    checkpoints_.forget();
    rewound_ = false;
    sizer_ = {};
    catch_up();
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

void Timeline::forget_hand_moves() {
    hand_.drop_from(0);
    hand_done_ = first_new_move_ = 0;
}

void Timeline::clear() {
    goal_pose_ = machining_ ? pose_at({}) : pose();
    pose_ = goal_pose_;
    forget_hand_moves();
    pause();
    goal_ = {};
    stand_at({});
    rewound_ = true;
    catching_up_from_.reset();
}

std::optional<double> Timeline::progress() const {
    const std::size_t done = done_.moves + hand_done_;
    const std::size_t all = goal_.moves + hand_.size();
    if (!catching_up_from_ || done >= all) {
        return std::nullopt;
    }
    return (static_cast<double>(done - *catching_up_from_) + (done_.moves < goal_.moves ? done_.part : 0)) /
           static_cast<double>(all - *catching_up_from_);
}

void Timeline::stop() {
    goal_pose_ = pose();
    if (hand_done_ < first_new_move_) {
        hand_.shelve(); // They were cut once already, so they are the user's work.
        withdraw_to(hand_done_);
    } else if (hand_done_ < hand_.size()) {
        hand_.drop_from(hand_done_);
    }
    first_new_move_ = hand_done_;
    goal_ = done_;
    catching_up_from_.reset();
    hurry();
    pause();
}

Origin Timeline::origin(std::size_t move) const {
    std::size_t by_hand = 0;
    for (; by_hand < hand_.size() && hand_[by_hand].after + by_hand <= move; ++by_hand) {
        if (hand_[by_hand].after + by_hand == move) {
            return {"", hand_[by_hand].to.line};
        }
    }
    return machining_ ? origin_of(machining_->path.program(), move - by_hand) : Origin{};
}

} // namespace dexcut::app
