#include "app/viewer/session.hpp"

#include "tools/deposit.hpp"

#include <algorithm>

namespace dexcut::app {
namespace {

Box with_program_deposit(Box box, const Scene& scene) {
    const JobMoves moves = scene.job.moves();
    box.include(moves.placement(scene.current)(moves.deposit()));
    return box;
}

} // namespace

Session::Session(Scene scene, std::span<const Waypoint> path, std::span<const PathTool> tools) {
    scene.first_tool = scene.first_tool.value_or(scene.has_moves() ? "" : scene.tool.named->spec);
    timeline_.set_adding(scene.operation().adds);
    adopt(prepare(std::move(scene), {"", Edit::Effect::program}));
    if (!path.empty()) {
        timeline_.play_path(path, tools);
    }
}

nc::Kinematics Session::kinematics() const {
    return scene_.machining() ? scene_.machining()->path.program().kinematics : nc::Kinematics{};
}

Origin Session::origin(std::size_t move) const {
    return move < first_move_ ? scene_.job.moves().origin(move) : timeline_.origin(move - first_move_);
}

void Session::take_simulation(Prepared& prepared) {
    Stream& stream = prepared.simulation->stream();
    if (simulation_ && simulation_->stream().kind() == stream.kind()) {
        for (const Kernel* kernel : all_kernels()) {
            stream.set_block_size(kernel, simulation_->stream().block_size(kernel));
        }
    }
    measurement_ = prepared.simulation->measure();
    start_ = measurement_;
    raw_volume_ = prepared.raw_volume;
    first_move_ = prepared.simulation->moves();
    voxelize_ms_ = prepared.voxelize_ms;
    timeline_.inspect_with(nullptr); // It refers to the old simulation.
    hold_ = {};
    simulation_ = std::move(prepared.simulation);
    bounds_ = with_program_deposit(prepared.scene.stock_bounds(), prepared.scene);
}

void Session::grow(const Box& added_bounds) {
    Scene larger = scene_;
    larger.added_bounds.include(added_bounds);
    Prepared prepared = voxelize(std::move(larger));
    take_simulation(prepared);
    scene_.added_bounds = prepared.scene.added_bounds;
    timeline_.follow_grown();
}

void Session::grow_for_deposit() {
    const HandMoves& hand = timeline_.hand();
    Box added_bounds = scene_.added_bounds;
    added_bounds.include(hand.deposit());
    if (added_bounds != scene_.added_bounds) {
        // A user who adds by hand is likely to go further, so the lattice gets a margin. The reach of a path is known,
        // so it gets the same lattice as in `dexcut run`.
        Box all = bounds_;
        all.include(hand.deposit());
        try {
            grow(hand.size() == 0 || hand[hand.size() - 1].to.line != 0 ? hand.deposit()
                                                                        : widened(all, largest(all.size()) / 4));
        } catch (const DeviceLostError&) {
            throw;
        } catch (...) {
            timeline_.stop();
            throw;
        }
    }
    bounds_ = with_program_deposit(scene_.stock_bounds(), scene_);
    bounds_.include(hand.deposit());
}

void Session::adopt(Prepared prepared) {
    using Effect = Edit::Effect;
    if (simulation_) {
        // A tuning may have ended since the edit began.
        prepared.scene.backend.block_size = scene_.backend.block_size;
        prepared.scene.backend.tuned = scene_.backend.tuned;
        // The job may have been saved since, too.
        if (prepared.effect != Effect::program) {
            prepared.scene.job_file = scene_.job_file;
        }
    }
    if (Edit::keeps_simulation(prepared.effect)) {
        prepared.scene.added_bounds = scene_.added_bounds; // The stock may have grown since the edit began.
    }
    warnings_.insert(warnings_.end(), prepared.warnings.begin(), prepared.warnings.end());
    if (prepared.effect == Effect::checks) {
        timeline_.inspect_with(nullptr);
        scene_ = std::move(prepared.scene);
        return;
    }
    const LoadedStock& stock = prepared.scene.job.stock;
    const Placing& was = scene_.job.stock.body.spec.placing;
    const bool stock_moves = prepared.effect == Effect::recut && stock.source_mesh == scene_.job.stock.source_mesh &&
                             stock.source_stock == scene_.job.stock.source_stock && stock.body.spec.placing != was &&
                             !scene_.starts_in_process();
    if (stock_moves) {
        timeline_.history().follow_stock(was, stock.body.spec.placing);
    }
    if (prepared.simulation) {
        take_simulation(prepared);
    } else if (prepared.effect == Effect::tool) {
        simulation_->prepare_tool(prepared.scene.tool.named->shape);
    }
    const bool fresh = Edit::discards(prepared.effect);
    if (fresh) {
        const bool only_shows = prepared.effect == Effect::operation && prepared.scene.setup == scene_.setup;
        parked_ = only_shows && job_carving() != nullptr ? std::optional(*job_carving()) : std::nullopt;
    }
    const Scene old = std::exchange(scene_, std::move(prepared.scene));
    timeline_.set_hand_tool(scene_.tool.named);
    if (fresh) {
        timeline_.forget_hand_moves();
    }
    if (scene_.toolpath() != old.toolpath()) {
        timeline_.set_program(scene_.moving_operation());
    }
    if (prepared.effect == Effect::moves && scene_.toolpath() != old.toolpath()) {
        timeline_.cut_again_from(prepared.unchanged_moves);
    } else if (!Edit::keeps_simulation(prepared.effect)) {
        timeline_.start_over();
        timeline_.inspect_with(std::move(prepared.inspector));
    }
    if (parked_ && scene_.current + 1 == scene_.setup.operations.size()) {
        timeline_.resume(*std::exchange(parked_, {}));
    }
    if (prepared.effect >= Effect::operation && scene_.toolpath()) {
        timeline_.seek(prepared.goal.value_or(Place{scene_.toolpath()->stop, 0}));
    }
    picture_ = {};
    update_picture();
    park_tool(old, prepared);
    if (scene_.stored_hand) {
        stored_hand_ = std::exchange(scene_.stored_hand, {});
        timeline_.restore(*stored_hand_);
    }
}

void Session::park_tool(const Scene& old, const Prepared& prepared) {
    const bool has_new_tool = scene_.tool.name() != old.tool.name() && !prepared.keeps_pose;
    if (scene_.toolpath()) {
        return;
    }
    if (Edit::discards(prepared.effect) || has_new_tool) {
        timeline_.put_tool(pose_beside_stock());
    } else if (scene_.stock().solid != old.stock().solid) {
        timeline_.put_tool(lifted_pose()); // The stock may now be where the tool is.
    }
}

const HandMoves* Session::job_carving() const {
    if (scene_.current + 1 < scene_.setup.operations.size()) {
        return parked_ ? &*parked_ : nullptr;
    }
    return kinematics().kind != MachineKind::lathe ? &timeline_.hand() : nullptr;
}

void Session::use_block_sizes(const TunedSizes& sizes) {
    scene_.backend.block_size.reset();
    scene_.backend.tuned = sizes;
    apply_block_sizes(simulation_->stream(), scene_.backend);
}

void Session::update_picture() {
    const ToolShape shape = timeline_.shown_tool();
    if (picture_.shape != shape) {
        picture_ = {shape, scene_.stock_bounds()};
    }
}

Pose Session::lifted_pose() const {
    const Pose from = timeline_.goal_pose();
    const nc::Kinematics machine = kinematics();
    const Double3 spindle = machine.has_rotaries() ? from.rotation.matrix() * Double3{0, 0, 1} : Double3{0, 0, 1};
    const Double3 away =
        machine.kind == MachineKind::lathe ? Double3{std::copysign(1.0, from.position.x), 0, 0} : spindle;
    double top = -Box::far;
    double underside = Box::far;
    for (int corner = 0; corner < 8; ++corner) {
        top = std::max(top, dot(away, bounds_.corner(corner)));
        underside =
            std::min(underside, dot(away, from.position + from.rotation.matrix() * picture_.bounds.corner(corner)));
    }
    const double rise = top + 0.03 * largest(bounds_.size()) - underside;
    return {from.position + away * std::max(rise, 0.0), from.rotation};
}

Pose Session::pose_beside_stock() const {
    const Box& stock = scene_.stock_bounds();
    const Box& tool = picture_.flute_bounds;
    const double depth = std::min(0.4 * stock.size().z, 0.6 * tool.size().z);
    const Double3 tip{stock.low.x - 0.03 * largest(stock.size()) - tool.high.x, stock.centre().y - tool.centre().y,
                      stock.high.z - depth - tool.low.z};
    return {tip, {}};
}

Work Session::advance(double budget_ms) {
    const std::chrono::duration<double, std::milli> patience(std::min(budget_ms, 1000.0));
    if (!timeline_.waiting() || (hold_.valid() && hold_.wait_for(patience) != std::future_status::ready)) {
        return {};
    }
    grow_for_deposit();
    const Work work = timeline_.advance(*simulation_, budget_ms);
    measurement_ = simulation_->measure();
    update_picture();
    return work;
}

void Session::finish() {
    timeline_.hurry();
    if (hold_.valid()) {
        hold_.wait();
    }
    advance(Box::far);
}

std::promise<void> Session::hold_stock() {
    std::promise<void> hold;
    hold_ = hold.get_future();
    return hold;
}

} // namespace dexcut::app
