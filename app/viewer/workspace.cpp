#include "app/viewer/workspace.hpp"

#include "app/machine_room.hpp"
#include "app/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

namespace dexcut::app {

namespace {

constexpr double watch_interval_ms = 250;
constexpr std::size_t most_notices = 4; ///< From one action.

} // namespace

Workspace::Workspace(Setup setup, std::span<const Waypoint> path) : session(std::move(setup), path) {
    take_program(true);
    follow_machine(0);
    camera.suit(session.simulation()->lattice().pitch);
}

bool Workspace::has_unsaved_carving() const { return session.timeline().hand().last_wanted() > saved_carving_; }

void Workspace::ask_first(Discard discard) {
    if (asks_before_discarding && has_unsaved_carving()) {
        discarding = std::move(discard);
    } else {
        discard.action();
    }
}

void Workspace::answer(bool discard) {
    const std::optional<Discard> asked = std::exchange(discarding, {});
    if (asked && discard) {
        asked->action();
    }
}

void Workspace::quit() {
    ask_first({"Quitting", [this] { quitting = true; }});
}

void Workspace::reset_stock() {
    ask_first({"Resetting the stock", [this] { session.timeline().clear(); }});
}

void Workspace::edit(const Edit& change) {
    if (change.effect == Edit::Effect::stock || change.effect == Edit::Effect::program) {
        ask_first({change.effect == Edit::Effect::stock ? "Changing the stock" : "Changing the program",
                   [this, change] { editor.add(change); }});
    } else {
        editor.add(change);
    }
}

void Workspace::take_program(bool is_new) {
    const Machining* machining = session.setup().machining.get();
    watch_.watch(machining != nullptr ? machining->loaded.inputs : std::vector<std::string>{});
    swept_ = machining != nullptr ? swept_bounds(machining->path.program(), session.setup().stock.solid()) : Box{};
    if (machining != nullptr && machining->obstacle) {
        notify(Notice::Kind::error, machining->path.source(machining->obstacle->move) +
                                        ": the program stops here until each tool has a shape; type them under Tools");
    }
    if (machining != nullptr && is_new) {
        const gcode::Program& program = machining->path.program();
        display.units.inches = program.units.front() != 1;
        // The lines of a finishing pass would hide the part.
        display.trail = program.moves.size() < 2000;
        display.help = false;
    }
    if (is_new) {
        // A stray key must not leave a gouge that looks like the program's.
        controls.cutting = machining == nullptr;
        choose_step();
    }
}

void Workspace::adopt(Prepared prepared) {
    const Setup old = session.setup();
    const Edit::Effect effect = prepared.effect;
    session.adopt(std::move(prepared));
    camera.suit(session.simulation()->lattice().pitch);
    if (session.setup().machining != old.machining) {
        // Errors about the program as it was no longer hold.
        std::erase_if(notices, [](const Notice& notice) { return notice.kind == Notice::Kind::error; });
        take_program(effect == Edit::Effect::program);
    }
    follow_machine(0);
    if (effect != Edit::Effect::recut || old.stock.solid().bounds() != session.setup().stock.solid().bounds()) {
        fit_view();
    }
    if (old.stock.solid().bounds() != session.setup().stock.solid().bounds()) {
        ruler.points.clear();
        set_section(display.style.section ? display.style.section->axis : -1);
    }
}

void Workspace::poll(double wait_ms) {
    if (since_watching_.elapsed() > watch_interval_ms && !editor.busy()) {
        since_watching_.lap();
        if (watch_.changed()) {
            editor.add(edits::reload_program());
            notify(Notice::Kind::news, "A file of the program has changed, so it is read again.");
        }
    }
    attempt([&] {
        if (std::optional<Prepared> prepared = editor.poll(session.setup(), wait_ms)) {
            adopt(std::move(*prepared));
        }
    });
    poll_export(wait_ms);
    poll_tuning(0);
}

void Workspace::settle() {
    while (editor.busy()) {
        poll(100);
    }
}

bool Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        notify(Notice::Kind::error, "out of memory");
    } catch (const std::exception& error) {
        notify(Notice::Kind::error, error.what());
    }
    return false;
}

void Workspace::notify(Notice::Kind kind, const std::string& text) {
    const bool repeated = std::erase_if(notices, [&](const Notice& notice) { return notice.text == text; }) > 0;
    if (kind == Notice::Kind::error && !repeated) {
        fmt::print(stderr, "{}\n", text);
    }
    if (notices.size() > most_notices) {
        const auto lesser = std::find_if(notices.begin(), notices.end(),
                                         [](const Notice& notice) { return notice.kind != Notice::Kind::error; });
        notices.erase(lesser != notices.end() ? lesser : notices.begin());
    }
    notices.push_back({kind, text, {}});
}

void Workspace::warn(const Warnings& more) {
    print_warnings(more);
    warnings.insert(warnings.end(), more.begin(), more.end());
    // The first are the likeliest causes of the rest.
    const std::size_t shown = more.size() <= most_notices ? more.size() : most_notices - 1;
    for (std::size_t i = 0; i < shown; ++i) {
        notify(Notice::Kind::warning, more[i]);
    }
    if (shown < more.size()) {
        notify(Notice::Kind::warning,
               fmt::format("And {} more; a program's are listed under Warnings.", more.size() - shown));
    }
}

} // namespace dexcut::app
