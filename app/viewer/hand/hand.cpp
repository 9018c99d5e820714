#include "app/viewer/hand/hand.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace dexcut::app {

double round_figure(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value / 0.7)));
    return value < 2.2 * decade ? decade : 5 * decade;
}

void Hand::move_tool(const Pose& pose, bool lifted, bool continues) {
    if (!is_free()) {
        return;
    }
    const auto move = [this, pose, continues, cuts = cutting && !lifted] {
        if (!continues) {
            session_.timeline().begin_step();
        }
        stopped_by.reset();
        cuts ? cut_toward(pose) : session_.timeline().move_by_hand(pose, false);
    };
    notices_.attempt([&] { unsaved_.ask_first({"Moving the tool", move, Loss::shelved_carving}); });
}

Mat3 Hand::axes() const { return in_tool_axes || hole ? session_.timeline().goal_pose().rotation.matrix() : Mat3{}; }

double Hand::depth_in_hole(const Pose& pose) const {
    return dot(hole.value().position - pose.position, hole->rotation.matrix() * Double3{0, 0, 1});
}

Pose Hand::within_depth_stop(const Pose& from, const Pose& to) const {
    if (!hole) {
        return to;
    }
    const double start = depth_in_hole(from);
    const double end = depth_in_hole(to);
    const double stop = std::max(hole_depth, start);
    return end > stop + 1e-9 ? interpolate(from, to, (stop - start) / (end - start)) : to;
}

/// A stroke over the surface slides along an obstacle, so that scrubbing over a guarded target lays it bare.
void Hand::cut_toward(const Pose& goal) {
    check_pose(goal);
    const Double3 normal = cut_guarded(within_depth_stop(session_.timeline().goal_pose(), goal));
    if (surface.is_frozen() && normal != Double3{}) {
        const Double3 stop = session_.timeline().goal_pose().position;
        const Double3 along = goal.position - stop - normal * dot(goal.position - stop, normal);
        cut_guarded({stop + along + normal * (length(along) / 10), goal.rotation});
        cut_guarded(goal);
    }
}

Double3 Hand::cut_guarded(const Pose& goal) {
    Timeline& timeline = session_.timeline();
    const Pose from = timeline.goal_pose();
    const std::vector<Reflection> copies = mirror.reflections(session_.scene().stock_bounds());
    const bool adds = mode() == HandMode::add;
    GuardedMove allowed;
    for (const Reflection& copy : from != goal ? std::span(copies) : std::span<const Reflection>()) {
        const GuardedMove own =
            obstacles.guard({guard.fixtures, guard.target && !adds},
                            adds ? timeline.shown_tool() : timeline.tool().shape, copy(from), copy(goal));
        const bool cuts = allowed.cuts && own.cuts;
        allowed = own.share < allowed.share ? GuardedMove{own.share, cuts, own.obstacle, copy.of_direction(own.normal)}
                                            : allowed;
        allowed.cuts = cuts;
    }
    stopped_by = allowed.obstacle;
    if (allowed.share > 0) {
        const Pose to = allowed.share < 1 ? interpolate(from, goal, allowed.share) : goal;
        std::vector<std::pair<Pose, Pose>> images;
        images.reserve(copies.size());
        for (const Reflection& copy : copies) {
            surface.hold(copy(from), copy(to));
            images.emplace_back(copy(from), copy(to));
        }
        timeline.move_by_hand(to, allowed.cuts, std::span(images).first(allowed.cuts ? images.size() - 1 : 0));
        note_tool_in_use();
    }
    return allowed.normal;
}

void Hand::note_tool_in_use() {
    constexpr std::size_t most_recent_tools = 8;
    // A tool keeps its place, so that the palette's buttons do not move under the pointer.
    const std::string& spec = session_.scene().tool.named->spec;
    if (!session_.scene().machining() && std::ranges::count(recent_tools, spec) == 0) {
        recent_tools.insert(recent_tools.begin(), spec);
        recent_tools.resize(std::min(recent_tools.size(), most_recent_tools));
    }
}

void Hand::move_to_typed_pose() {
    if (typed_pose.pending()) {
        move_tool(std::exchange(typed_pose, {}).over(session_.timeline().goal_pose()));
    }
}

void Hand::replay() {
    unsaved_.ask_first({"Replaying", [this] { session_.timeline().replay(); }, Loss::shelved_carving});
}

void Hand::jog(int axis, double sign, bool turn, bool lifted) {
    Double3 change;
    change.at(axis) = sign * (turn ? step.degrees : step.length);
    const Pose from = session_.timeline().goal_pose();
    if (in_tool_axes || hole) {
        move_tool(turn ? Pose{from.position, from.rotation * Rotation::from_degrees(change)}
                       : Pose{from.position + axes() * change, from.rotation},
                  lifted);
        return;
    }
    // On a machine with rotary axes, a jog follows the machine's axes, so that up is up on the screen when the spindle
    // is shown upright.
    const Mat3 machine = session_.kinematics().has_rotaries()
                             ? view_.machine_frame_at(session_.timeline().goal()).axes.transposed()
                             : Mat3{};
    move_tool(turn ? Pose{from.position, Rotation::from_degrees(change) * from.rotation}
                   : Pose{from.position + machine * change, from.rotation},
              lifted);
}

void Hand::change_step(bool larger) {
    constexpr std::array<double, 11> steps{0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 10, 50, 100};
    const double unit = view_.display.units.inches ? millimetres_per_inch / 10 : 1;
    const double now = step.length / unit;
    step.length = unit * (larger ? *std::upper_bound(steps.begin(), steps.end() - 1, now * 1.001)
                                 : *(std::lower_bound(steps.begin() + 1, steps.end(), now * 0.999) - 1));
}

void Hand::choose_step() {
    const double unit = view_.display.units.millimetres();
    step.length = unit * round_figure(largest(session_.scene().stock_bounds().size()) / 100 / unit);
}

void Hand::toggle_recording() {
    if (session_.timeline().history().recording()) {
        session_.timeline().history().set_recording(false);
    } else {
        session_.timeline().history().start_recording();
    }
}

void Hand::clear_recording() {
    unsaved_.ask_first(
        {"Clearing the recording", [this] { session_.timeline().history().clear_recording(); }, Loss::recording});
}

void Hand::set_mode(HandMode wanted) {
    cutting = wanted != HandMode::pass;
    if (cutting) {
        session_.timeline().set_adding(wanted == HandMode::add);
        session_.update_picture();
    }
    if (mode() != wanted) {
        notices_.notify(Notice::Kind::warning, "A lathe's tool only removes material.");
    }
}

HandMode Hand::mode() const {
    if (!cutting) {
        return HandMode::pass;
    }
    return session_.timeline().adding() ? HandMode::add : HandMode::cut;
}

} // namespace dexcut::app
