// The workspace's part in carving by hand: the tool, what is under it, and keeping the work.
#include "app/viewer/hand/tool_fitting.hpp"
#include "app/viewer/wording.hpp"
#include "app/viewer/workspace.hpp"
#include "report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace dexcut::app {

void Workspace::resize_tool(bool larger) {
    if (session.scene().machining()) {
        return;
    }
    Edit change = edits::adjust_tool("");
    // The wheel may turn again before this edit is done.
    change.change = [larger](Scene& scene, Warnings& warnings) {
        const NamedTool& tool = *scene.tool.named;
        edits::adjust_tool(resized_spec(tool.spec, tool.shape.width(), larger)).change(scene, warnings);
    };
    edit(change);
}

void Workspace::click_on_tool(Double3 point) {
    const Mesh& mesh = *session.picture().flutes;
    const bool is_tip = std::exchange(view.picking, Picking::line) == Picking::tool_tip;
    edit(edits::move_tool_mesh(is_tip ? tip_at(mesh, point) : spindle_end_at(mesh, point)));
}

JobFile Workspace::whole_job() const {
    const Scene& scene = session.scene();
    JobFile job = scene.as_job();
    if (const HandMoves* moves = session.job_carving()) {
        store_moves(*moves, job);
    }
    if (scene.has_moves() && job.setup.strokes.empty() && job.hand.undone.empty()) {
        return job;
    }
    if (!scene.has_programs()) {
        job.hand.tools.emplace_back(scene.tool.named->spec);
        for (const std::string& spec : hand.recent_tools) {
            if (spec != scene.tool.named->spec) {
                job.hand.tools.emplace_back(spec);
            }
        }
    }
    if (session.job_carving() == &session.timeline().hand()) {
        const Camera& camera = view.camera;
        job.hand.pose = public_pose(session.timeline().goal_pose());
        job.hand.camera = {to_vector3(camera.target), camera.distance, camera.azimuth, camera.elevation,
                           camera.perspective};
    }
    job.hand.guards_fixtures = hand.guard.fixtures;
    job.hand.guards_target = hand.guard.target;
    return job;
}

void Workspace::take_hand_work() {
    const std::shared_ptr<const StoredHand> stored = session.take_stored_hand();
    if (!stored) {
        return;
    }
    const HandState& state = stored->state;
    hand.guard = {state.guards_fixtures, state.guards_target};
    hand.recent_tools.resize(state.tools.size());
    std::ranges::transform(state.tools, hand.recent_tools.begin(), &ToolSpec::text);
    const PictureSettings& look = session.scene().run.output.picture;
    const bool has_own_look = look.view != StandardView::corner || look.angles || look.focus || look.zoom != 1;
    wanted_camera_ = has_own_look ? std::nullopt : state.camera;
    jobs.note_carving(session);
    if (session.take_recovered() && recovering_) {
        jobs.note_recovered();
        notices.attempt([&] { autosave.take_over(*std::exchange(recovering_, {})); });
    }
}

void Workspace::recover(const JobCopy& copy) {
    recovering_ = copy;
    edit(edits::recover_job(copy.file(), copy.job_file()));
}

std::string Workspace::unsaved_version() const {
    const HandMoves* moves = session.job_carving();
    const bool has_carving = moves != nullptr && unsaved.has_carving() && !carving_given_up;
    if (!has_carving && (!jobs.has_changes() || job_given_up)) {
        return "";
    }
    const SerialRange done = JobStore::carving_in(session);
    return fmt::format("{} {} {} {} {}\n{}", done.first, done.last,
                       moves != nullptr ? moves->serial_of(moves->all().size()) : 0, hand.guard.fixtures,
                       hand.guard.target, jobs.text());
}

void Workspace::settle_autosave() {
    autosave.settle(
        unsaved_version(), [&] { return whole_job(); }, session.scene().job_file);
}

void Workspace::poll_hand() {
    if (const std::optional<CameraPlace> place = std::exchange(wanted_camera_, {})) {
        view.camera.target = to_double3(place->target);
        view.camera.distance = std::max(place->distance, view.camera.closest);
        view.camera.azimuth = place->azimuth;
        view.camera.elevation = std::clamp(place->elevation, -90.0, 90.0);
        view.camera.perspective = place->perspective;
    }
    guide.follow();
    notices.attempt([&] {
        autosave.follow(
            unsaved_version(), [&] { return whole_job(); }, session.scene().job_file);
    });
}

std::string Workspace::tool_status() const {
    const Units units = view.display.units;
    const std::vector<LoadedFixture>& fixtures = session.scene().references().fixtures;
    if (hand.stopped_by == target_obstacle) {
        return "Stopped at the design";
    }
    if (hand.stopped_by && *hand.stopped_by < fixtures.size()) {
        return "Stopped at " + short_source(fixtures[*hand.stopped_by].body.solid->name());
    }
    if (hand.hole) {
        const double depth = hand.depth_in_hole(session.timeline().pose());
        return depth < -1e-6
                   ? units.length(-depth) + " above the hole"
                   : fmt::format("{} of {} deep", units.number(std::max(depth, 0.0)), units.length(hand.hole_depth));
    }
    if (!clearance_) {
        return "";
    }
    constexpr std::array<const char*, 4> states{" above", "Touching", "In the stock", "Not over the stock"};
    return (clearance_->state == Clearance::State::above ? units.length(clearance_->height()) : "") +
           states.at(static_cast<std::size_t>(clearance_->state));
}

void Workspace::find_clearance() {
    const Timeline& timeline = session.timeline();
    const HandMoves& moves = timeline.hand();
    const bool is_wanted = hand.is_free() && view.display.tool && !timeline.tool().shape.insert &&
                           !hand.surface.is_frozen() && (hand.cutting || !session.scene().machining());
    const std::tuple now{timeline.pose(), session.measurement().hash, session.picture().shape};
    if (!is_wanted) {
        clearance_.reset();
        clearance_for_ = {};
    } else if (!timeline.waiting() && std::exchange(clearance_for_, now) != now) {
        // A tool that has just cut needs no search.
        const bool has_cut = moves.size() > 0 && moves[moves.size() - 1].carves() &&
                             moves[moves.size() - 1].to.pose == timeline.pose() &&
                             moves[moves.size() - 1].tool.shape == session.picture().shape;
        clearance_.reset();
        clearance_ = has_cut ? Clearance{Clearance::State::touching} : hand.surface.clearance(timeline.pose());
    }
}

} // namespace dexcut::app
