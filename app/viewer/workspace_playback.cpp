// Moves along the job's timeline, from one operation into another.
#include "app/viewer/workspace.hpp"

#include <algorithm>

namespace dexcut::app {

void Workspace::stop() {
    session.timeline().stop();
    if (!session.timeline().hand().shelved().empty()) {
        notices.notify(Notice::Kind::warning,
                       "Stopped before all of the carving was cut again. Redo brings back the rest.");
    }
}

void Workspace::seek(std::size_t operation, std::optional<Place> place) {
    if (operation == session.scene().current && !edit_queue.busy()) {
        session.timeline().seek(place.value_or(session.timeline().last_place()));
    } else {
        edit(edits::show_operation(operation, place));
    }
}

void Workspace::transport(Transport action) {
    Timeline& timeline = session.timeline();
    const Scene& scene = session.scene();
    if (!scene.has_moves()) {
        return;
    }
    const Places* places = timeline.places();
    const std::size_t last = scene.setup.operations.size() - 1;
    const bool is_at_end = timeline.goal() == timeline.last_place();
    switch (action) {
    case Transport::start:
        return seek(0, Place{});
    case Transport::back:
        return timeline.goal() == Place{} ? seek(std::max<std::size_t>(scene.current, 1) - 1,
                                                 scene.current > 0 ? std::nullopt : std::optional(Place{}))
                                          : timeline.seek(places->previous_block(timeline.goal()));
    case Transport::play:
        if (is_at_end && last > 0 && !timeline.playing()) {
            return edit(edits::show_operation(scene.current < last ? scene.current + 1 : 0, Place{}, true));
        }
        return timeline.playing() ? timeline.stop() : timeline.play();
    case Transport::step:
        if (is_at_end) {
            return seek(std::min(scene.current + 1, last),
                        scene.current < last ? std::optional(Place{}) : std::nullopt);
        }
        return timeline.seek(places->next_block(timeline.goal()));
    case Transport::end:
        return seek(last, {});
    }
}

void Workspace::tick(double seconds) {
    const Scene& scene = session.scene();
    if (session.timeline().tick(speed * seconds) && scene.current + 1 < scene.setup.operations.size()) {
        edit(edits::show_operation(scene.current + 1, Place{}, true));
    }
}

void Workspace::run_to_line(std::uint32_t file, std::size_t line) {
    Timeline& timeline = session.timeline();
    timeline.seek(timeline.places()->after_line(file, line, timeline.goal()).value_or(timeline.last_place()));
}

void Workspace::update_breakpoints() {
    if (const std::shared_ptr<const Toolpath> toolpath = session.scene().toolpath()) {
        session.timeline().set_breakpoints(documents.breakpoint_moves(toolpath->program()));
    }
}

} // namespace dexcut::app
