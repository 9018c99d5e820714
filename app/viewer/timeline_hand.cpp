// Adds the moves of the hand and of paths to the timeline, and undoes and redoes them.
#include "app/viewer/timeline.hpp"

#include <algorithm>
#include <utility>

namespace dexcut::app {

ToolShape Timeline::shown_tool() {
    if (paced_ && hand_done_ < hand().size()) {
        return hand()[hand_done_].tool.shape;
    }
    return adding() && !playing() ? spindle_.deposit(tool().shape) : tool().shape;
}

void Timeline::add_hand_move(Waypoint to, const SharedTool& tool) {
    to.adds = to.adds.value_or(adding_) && !tool->shape.insert;
    const Mounted mounted{*to.adds ? spindle_.deposit(tool->shape) : tool->shape, this->tool().colour, *to.adds};
    history_.add({std::exchange(goal_pose_, to.pose), to, mounted, goal_.moves, tool});
}

void Timeline::move_by_hand(const Pose& pose, bool cut, std::span<const std::pair<Pose, Pose>> images) {
    const Pose next{pose.position, pose.rotation.unit()};
    check_pose(next);
    if (next != goal_pose_) {
        if (!progress()) {
            catching_up_from_.reset(); // There is nothing to catch up with, so the hand stays free.
        }
        pose_ = this->pose();
        const Pose start = goal_pose_;
        if (!images.empty() && hand().is_step_starting()) {
            add_hand_move({start, false}, named_tool()); // Undoing the step puts the tool at its first move's start.
        }
        for (const auto& [from, to] : images) {
            check_pose(to);
            goal_pose_ = from;
            add_hand_move({to, cut}, named_tool());
        }
        goal_pose_ = start;
        add_hand_move({next, cut}, named_tool());
    }
}

void Timeline::play_path(std::span<const Waypoint> path, std::span<const PathTool> tools) {
    pause();
    pose_ = pose();
    catch_up();
    paced_ = true;
    goal_pose_ = {path.front().pose.position, path.front().pose.rotation.unit()};
    begin_step();
    const SharedTool mounted = named_tool();
    for (std::size_t index = 0; index < path.size(); ++index) {
        Waypoint waypoint = path[index];
        waypoint.pose.rotation = waypoint.pose.rotation.unit();
        const PathTool* own = tool_at(tools, index);
        add_hand_move(waypoint, own != nullptr ? own->tool : mounted);
    }
}

/// Unless some of the program must be cut, the hand stays free, so that a key right after this one is not lost.
void Timeline::follow_hand(bool has_diverged) {
    shortcut(has_diverged);
    if (!(done_ < goal_)) {
        catching_up_from_.reset();
    }
}

void Timeline::undo() {
    const std::size_t kept = hand().size_undone();
    if (kept < hand().size()) {
        pause();
        pose_ = pose();
        goal_pose_ = hand()[kept].after == goal_.moves ? hand()[kept].from : goal_pose_;
        history_.withdraw_to(kept);
        follow_hand(hand_done_ > kept);
    } else if (history_.can_undo()) {
        return_to(history_.undo_reset({goal_, goal_pose_}));
    }
}

void Timeline::redo() {
    const std::size_t first = hand().size();
    if (hand().size_redone() > first) {
        pause();
        pose_ = pose();
        history_.moves().stand(hand().size_redone());
        const HandMove& last = hand()[hand().size() - 1];
        goal_ = std::max(goal_, Place{last.after, 0});
        goal_pose_ = last.after == goal_.moves ? last.to.pose : goal_pose_;
        follow_hand(hand()[first].after < done_.moves);
    } else if (history_.can_redo()) {
        return_to(history_.redo_reset({goal_, goal_pose_}));
    }
}

void Timeline::restore(const StoredHand& stored) {
    for (HandMove move : stored.moves) {
        if (move.starts_step) {
            begin_step();
        }
        move.after = last_place().moves;
        history_.add(std::move(move));
    }
    history_.moves().stand(stored.standing);
    history_.moves().shelve(); // If the user stops the cutting, the rest is then kept.
    history_.moves().stand(stored.standing);
    if (stored.state.pose || stored.standing > 0) {
        put_tool(stored.state.pose ? checked_pose(*stored.state.pose) : hand()[stored.standing - 1].to.pose);
    }
    catch_up();
}

void Timeline::resume(HandMoves moves) {
    history_.moves() = std::move(moves);
    history_.moves().limit_to(last_place().moves, last_place().moves);
    history_.moves().stand(hand().wanted().size());
}

void Timeline::return_to(const HandHistory::Position& position) {
    pause();
    // The program may have become shorter since.
    goal_ = std::min(position.goal, last_place());
    history_.moves().limit_to(goal_.moves, last_place().moves);
    put_tool(position.pose);
    follow_hand(true);
}

void Timeline::clear() {
    if (hand().wanted().empty() && goal_ == Place{}) {
        return;
    }
    const Pose start = toolpath_ ? pose_at({}) : pose();
    history_.reset({goal_, goal_pose_});
    return_to({{}, start});
}

void Timeline::forget_hand_moves() {
    history_.forget();
    stem_collisions_.clear();
    hand_done_ = 0;
}

void Timeline::replay() {
    const LoadedPath path = history_.recorded();
    if (!path.waypoints.empty()) {
        // Where the recorded moves are gone from the stock, their replay takes their place in the recording.
        const bool was_recording = history_.recording();
        history_.set_recording(hand().recorded_count() == 0);
        play_path(path.waypoints, path.tools);
        history_.set_recording(was_recording);
    }
}

} // namespace dexcut::app
