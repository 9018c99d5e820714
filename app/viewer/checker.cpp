#include "app/viewer/checker.hpp"

#include "job/start.hpp"
#include "report/results.hpp"

#include <algorithm>
#include <utility>

namespace dexcut::app {
namespace {

constexpr std::size_t plot_slices = 140;

bool has_rates(const LoadedOperation& operation) { return operation.machining && !operation.toolpath->adds(); }

/// Cuts the moves in a new simulation, and adds the results that `request` asks for to `checked`.
Checked cut_separately(Checked checked, const Scene& scene, const CutRequest& request, const Progress& progress) {
    Warnings known;
    const std::shared_ptr<Simulation> simulation = voxelize_raw(scene, known);
    CutResults results = cut_job(*simulation, checked.moves, checked.references, request, checked.warnings, progress);
    results.inspection = results.inspection ? results.inspection : checked.inspection;
    checked.tools = describe_tools(checked.moves, results, simulation->lattice().pitch);
    checked.inspection = std::move(*results.inspection);
    checked.references = std::move(results.references);
    checked.removed = std::move(results.removed);
    for (std::size_t i = 0; request.volumes && i < checked.moves.operations().size(); ++i) {
        if (const LoadedOperation& operation = checked.moves.operations()[i]; has_rates(operation)) {
            checked.rates.try_emplace(i, operation.toolpath->program(), operation.toolpath->stop,
                                      std::span(checked.removed).subspan(checked.moves.first_move_of(i)), plot_slices);
        }
    }
    return checked;
}

} // namespace

bool Checked::can_have_rates() const { return std::ranges::any_of(moves.operations(), has_rates); }

void Checker::follow(const Session& session) {
    const Scene& scene = session.scene();

    Subject subject{scene.job.stock.body.solid, scene.job.references, {}, session.simulation()->lattice().pitch,
                    scene.setup.grid.direction, scene.backend.kind};
    bool is_faulty = false;
    for (const LoadedOperation& operation : scene.job.operations) {
        subject.toolpaths.push_back(operation.toolpath);
        is_faulty = is_faulty || (operation.machining && operation.machining->is_faulty());
    }
    if (subject != followed_) {
        followed_ = std::move(subject);
        work_.cancel();
        result_.reset();
        checks_are_due_ = scene.has_moves() ? !is_faulty : scene.references().aligns;
        rates_are_due_ = true;
    }
}

void Checker::start_checks(Session& session) {
    const Scene& scene = session.scene();
    Checked checked{scene.job.moves(), scene.references()};
    const std::shared_ptr<Inspector> inspector = session.timeline().take_inspector();
    if (!inspector) {
        const CutRequest request{CheckedStock::of(scene.job.stock), wants_rates && checked.can_have_rates(), true};
        rates_are_due_ = !request.volumes;
        work_.start([checked = std::move(checked), scene, request](const Progress& progress) mutable {
            return cut_separately(std::move(checked), scene, request, progress);
        });
        return;
    }
    work_.start([checked = std::move(checked), rays = std::array{inspector->finish()},
                 simulation = session.simulation(), stream = open_stream_like(session.simulation()->stream()),
                 hold = session.hold_stock()](const Progress& progress) mutable {
        std::optional<std::promise<void>> held = std::move(hold);
        checked.inspection = inspect({*simulation, checked.moves, checked.references, rays}, *stream, checked.warnings,
                                     progress, [&] { held.reset(); });
        checked.tools = describe_tools(checked.moves, {{}, {}, {}, checked.inspection}, simulation->lattice().pitch);
        return std::move(checked);
    });
}

bool Checker::poll(Session& session, double wait_ms) {
    follow(session);
    if (!session.timeline().waiting()) {
        if (std::exchange(checks_are_due_, false)) {
            start_checks(session);
        } else if (wants_rates && result_ && result_->can_have_rates() && std::exchange(rates_are_due_, false)) {
            work_.start([checked = *result_, scene = session.scene()](const Progress& progress) mutable {
                return cut_separately(std::move(checked), scene, {.volumes = true, .totals = true}, progress);
            });
        }
    }
    const bool had_findings = result_.has_value();
    if (std::optional<Checked> ended = work_.poll(wait_ms)) {
        result_ = std::move(ended);
    }
    return result_ && !had_findings;
}

} // namespace dexcut::app
