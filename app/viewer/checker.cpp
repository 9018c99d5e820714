#include "app/viewer/checker.hpp"

namespace dexcut::app {
namespace {

constexpr std::size_t plot_slices = 140;

Checked check_program(const Setup& setup, const References& references, const Progress& progress) {
    const std::shared_ptr<Simulation> simulation =
        prepare(setup, {"", Edit::Effect::recut, [](Setup&, Warnings&, const Progress&) {}}, [](double) {}).simulation;
    const Course course{setup.machining.get(), {}, {}};
    watch_for_collisions(*simulation);
    cut_course(*simulation, course, progress);
    Warnings warnings;
    warn_of_what_is_unchecked(course, warnings);
    Inspection inspection = inspect(*simulation, course, references, setup.backend, warnings, progress);
    const std::vector<double>& removed = simulation->ledger().removed;
    return {setup.machining,
            std::move(inspection),
            removed,
            {*course.program(), course.moves(), removed, plot_slices},
            warnings};
}

} // namespace

void Checker::adopt(const CheckOptions& options, References references) {
    options_ = options;
    references_ = std::make_shared<References>(std::move(references));
    followed_.reset();
}

void Checker::set_options(const CheckOptions& options) {
    loading_.start([options](const Progress&) {
        Warnings warnings;
        References references = load_references(options, warnings);
        return Loaded{options, std::move(references), warnings};
    });
}

bool Checker::poll(const Session& session, double wait_ms, Warnings& warnings) {
    if (std::optional<Loaded> loaded = loading_.poll(wait_ms)) {
        adopt(loaded->options, std::move(loaded->references));
        warnings.insert(warnings.end(), loaded->warnings.begin(), loaded->warnings.end());
    }
    const Machining* machining = session.setup().machining.get();
    if (followed_.lock() != session.simulation()) {
        followed_ = session.simulation();
        checking_.cancel();
        result_.reset();
        due_ = machining != nullptr && !(machining->obstacle && machining->obstacle->move < machining->loaded.stop);
    }
    if (due_ && !session.timeline().waiting()) {
        due_ = false;
        checking_.start([setup = session.setup(), references = references_](const Progress& progress) {
            return check_program(setup, *references, progress);
        });
    }
    std::optional<Checked> ended = checking_.poll(wait_ms);
    if (ended) {
        result_.emplace(std::move(*ended));
    }
    return ended.has_value();
}

} // namespace dexcut::app
