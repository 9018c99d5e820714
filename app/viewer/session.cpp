#include "app/viewer/session.hpp"

#include <algorithm>

namespace dexcut::app {
namespace {

constexpr int software_rays = 200;

} // namespace

Prepared prepare(Setup setup, const Edit& edit, const Progress& progress) {
    Warnings warnings;
    edit.apply(setup, warnings, progress);
    if (edit.effect == Edit::Effect::tool) {
        return {edit.effect, std::move(setup), warnings, nullptr};
    }
    progress(1);
    std::unique_ptr<Backend> backend = choose_backend(setup.backend, warnings);
    setup.backend.kind = backend->kind();
    backend->set_timing(true);
    const Resolution resolution = choose_resolution(
        setup.grid, setup.stock.shape, setup.machining ? setup.machining->narrowest_tool() : setup.tool.tool(),
        setup.slow_graphics && backend->kind() == BackendKind::cpu ? software_rays : default_rays(*backend), warnings);
    const Stopwatch watch;
    // NOLINTNEXTLINE(modernize-make-shared): a simulation cannot be moved.
    std::shared_ptr<Simulation> simulation(
        new Simulation(start_simulation(std::move(backend), setup.stock.shape, resolution)));
    const double voxelize_ms = watch.elapsed();
    // So that a tool which does not suit is refused now.
    if (setup.machining) {
        for (const auto& [number, tool] : setup.machining->magazine) {
            simulation->set_tool(tool.shape);
        }
    } else {
        simulation->set_tool(setup.tool.tool());
    }
    return {edit.effect, std::move(setup), warnings, std::move(simulation), voxelize_ms};
}

Session::Session(Setup setup, std::span<const Waypoint> path) {
    adopt(prepare(std::move(setup), {"", Edit::Effect::program, [](Setup&, Warnings&, const Progress&) {}},
                  [](double) {}));
    if (!path.empty()) {
        timeline_.forget_hand_moves();
        timeline_.play_path(path);
    }
}

void Session::adopt(Prepared prepared) {
    using Effect = Edit::Effect;
    if (prepared.simulation) {
        for (const KernelInfo& info : kernels) {
            const Backend& old = (simulation_ ? simulation_ : prepared.simulation)->backend();
            prepared.simulation->backend().set_block_size(info.kernel, old.block_size(info.kernel));
        }
        measurement_ = prepared.simulation->measure();
        stock_volume_ = measurement_.volume;
        voxelize_ms_ = prepared.voxelize_ms;
        simulation_ = std::move(prepared.simulation);
    } else {
        simulation_->set_tool(prepared.setup.tool.tool());
    }
    const Setup old = std::exchange(setup_, std::move(prepared.setup));
    warnings_.insert(warnings_.end(), prepared.warnings.begin(), prepared.warnings.end());

    const bool fresh = prepared.effect == Effect::stock || prepared.effect == Effect::program;
    timeline_.set_hand_tool(setup_.tool.tool());
    if (fresh) {
        timeline_.forget_hand_moves();
    }
    if (setup_.machining != old.machining) {
        timeline_.set_program(setup_.machining);
    }
    if (prepared.effect != Effect::tool) {
        timeline_.start_over();
    }
    if (prepared.effect == Effect::program && setup_.machining) {
        timeline_.seek({setup_.machining->loaded.stop, 0});
    }
    picture_ = {};
    update_picture();
    if (!setup_.machining && (fresh || setup_.tool.shape.spec.source != old.tool.shape.spec.source)) {
        park_tool();
    }
}

void Session::update_picture() {
    if (picture_.shape != timeline_.tool().shape) {
        picture_ = {timeline_.tool().shape, setup_.stock.solid().bounds()};
    }
}

void Session::lift_tool() {
    const Box& stock = setup_.stock.solid().bounds();
    const Pose from = timeline_.goal_pose();
    const double rise = stock.high.z + 0.03 * largest(stock.size()) - picture_.bounds_at(from).low.z;
    timeline_.begin_step();
    timeline_.move_by_hand({from.position + Double3{0, 0, std::max(rise, 0.0)}, from.rotation}, false);
}

void Session::park_tool() {
    const Box& stock = setup_.stock.solid().bounds();
    const Box& tool = picture_.flute_bounds;
    const double depth = std::min(0.4 * stock.size().z, 0.6 * tool.size().z);
    const Double3 tip{stock.low.x - 0.03 * largest(stock.size()) - tool.high.x, stock.centre().y - tool.centre().y,
                      stock.high.z - depth - tool.low.z};
    timeline_.move_by_hand({tip, {}}, false);
}

Work Session::advance(double budget_ms) {
    if (!timeline_.waiting()) {
        return {};
    }
    const Work work = timeline_.advance(*simulation_, budget_ms);
    measurement_ = simulation_->measure();
    update_picture();
    return work;
}

void Session::finish() {
    timeline_.hurry();
    advance(Box::far);
}

} // namespace dexcut::app
