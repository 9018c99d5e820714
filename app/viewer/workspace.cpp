#include "app/viewer/workspace.hpp"

#include "app/html_report.hpp"
#include "app/removal_file.hpp"
#include "app/report.hpp"
#include "core/error.hpp"
#include "io/file.hpp"
#include "io/mesh_file.hpp"
#include "io/path_file.hpp"
#include "io/stock_file.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <utility>

namespace dexcut::app {

namespace {

constexpr double watch_interval_ms = 250;
constexpr std::size_t most_notices = 4; ///< From one action.

} // namespace

bool is_library_file(const std::string& file) {
    constexpr std::array<std::string_view, 5> known{".tbl", ".json", ".tools", ".fctl", ".fctb"};
    return std::find(known.begin(), known.end(), extension_of(file)) != known.end();
}

double round_figure(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value / 0.7)));
    return value < 2.2 * decade ? decade : 5 * decade;
}

Workspace::Workspace(Setup setup, std::span<const Waypoint> path) : session(std::move(setup), path) {
    take_program(true);
    camera.suit(session.simulation()->lattice().pitch);
}

bool Workspace::has_unsaved_carving() const { return session.timeline().hand().last_carving() > saved_carving_; }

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
}

void Workspace::announce(const WrittenFile& written) {
    notify(Notice::Kind::news, fmt::format("Saved {} as {}", written.size_text(), written.file));
}

void Workspace::export_part(const std::string& file) {
    const std::shared_ptr<Simulation>& simulation = session.simulation();
    if (output_kind(file, false) == OutputKind::picture) {
        announce(write_picture(file, *simulation, picture_camera(), display.style));
    } else if (is_removal_file(file) || is_report_file(file)) {
        throw InputError(file, "is written by dexcut check --out");
    } else if (exporter) {
        throw InputError(file, "another export is still under way");
    } else {
        exporter.emplace(simulation, file, simplify_for(output, simulation->lattice()),
                         session.setup().backend.threads);
        // Moves that still wait are not in the file.
        exported_carving_ = session.timeline().waiting() ? saved_carving_ : session.timeline().hand().last_carving();
    }
}

void Workspace::poll_export(double wait_ms) {
    std::optional<WrittenFile> written;
    if (exporter && (!attempt([&] { written = exporter->poll(wait_ms); }) || written)) {
        exporter.reset();
    }
    if (written) {
        saved_carving_ = exported_carving_;
        announce(*written);
    }
}

void Workspace::settle_export() {
    while (exporter) {
        poll_export(100);
    }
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

bool Workspace::use_file(FileUse use, const std::string& file) {
    return attempt([&] {
        if (use == FileUse::play) {
            const Path path = read_path(file);
            warn(path.warnings);
            session.timeline().play_path(path.waypoints);
        } else if (use == FileUse::save) {
            write_file(file, format_path(session.timeline().recorded()));
            notify(Notice::Kind::news, fmt::format("Saved {} poses as {}", session.timeline().recorded().size(), file));
        } else if (use == FileUse::removal) {
            save_removal(file);
        } else if (use == FileUse::part) {
            export_part(file);
        } else if (use == FileUse::stock || use == FileUse::tool) {
            edit(use == FileUse::stock ? edits::open_stock(file) : edits::open_tool(file));
        } else {
            edit(use == FileUse::program ? edits::open_program(file) : edits::open_library(file));
        }
    });
}

void Workspace::drop(const std::string& file) {
    if (is_mesh_file(file)) {
        dropped.push_back(file);
    } else if (is_stock_file(file)) {
        use_file(FileUse::stock, file);
    } else if (extension_of(file) == ".csv") {
        use_file(FileUse::play, file);
    } else if (!is_library_file(file)) {
        use_file(FileUse::program, file);
    } else if (session.setup().machining || editor.busy()) {
        use_file(FileUse::library, file);
    } else {
        notify(Notice::Kind::error, file + ": is a tool library, so open a program first");
    }
}

void Workspace::fit_view() {
    Box box = session.setup().stock.solid().bounds();
    const Box tool = session.picture().bounds_at(session.timeline().goal_pose());
    // A tool far away, or far too large, would make the stock a speck.
    if (length(highest(box.high, tool.high) - lowest(box.low, tool.low)) < 4 * length(box.size())) {
        box.include(tool);
    }
    camera.fit(box);
}

void Workspace::look_from(render::StandardView view) {
    camera.look_from(view);
    fit_view();
}

void Workspace::look_as(const LookOptions& look) {
    const Lattice& lattice = session.simulation()->lattice();
    camera = camera_for(look, lattice, camera.size);
    display.style = style_for(look, camera, lattice);
    if (!look.focus && look.zoom == 1) {
        fit_view();
    }
}

render::Camera Workspace::picture_camera() const {
    render::Camera sized = camera;
    sized.size =
        output.size ? render::Pixel((*output.size)[0], (*output.size)[1]) : glm::max(glm::round(camera.size), 1.0);
    return sized;
}

void Workspace::set_section(int axis) {
    const Double3 centre = session.simulation()->lattice().bounds.centre();
    display.style.section =
        axis < 0 ? std::nullopt : std::optional(Section{axis, centre[axis], camera.sees_low_side(axis)});
}

void Workspace::transport(Transport action) {
    Timeline& timeline = session.timeline();
    const Places* places = timeline.places();
    if (places == nullptr) {
        return;
    }
    switch (action) {
    case Transport::start:
        return timeline.seek({});
    case Transport::back:
        return timeline.seek(places->previous_block(timeline.goal()));
    case Transport::play:
        return timeline.playing() ? timeline.stop() : timeline.play();
    case Transport::step:
        return timeline.seek(places->next_block(timeline.goal()));
    case Transport::end:
        return timeline.seek(timeline.last_place());
    }
}

void Workspace::run_to_line(std::uint32_t file, std::size_t line) {
    Timeline& timeline = session.timeline();
    timeline.seek(timeline.places()->after_line(file, line, timeline.goal()).value_or(timeline.last_place()));
}

void Workspace::move_tool(const Pose& pose, bool lifted, bool continues) {
    if (hand_is_free()) {
        if (!continues) {
            session.timeline().begin_step();
        }
        attempt([&] { session.timeline().move_by_hand(pose, controls.cutting && !lifted); });
    }
}

void Workspace::jog(int axis, double sign, bool turn, bool lifted) {
    Double3 step;
    step.at(axis) = sign * (turn ? controls.step.degrees : controls.step.length);
    const Pose& from = session.timeline().goal_pose();
    move_tool(turn ? Pose{from.position, Rotation::from_degrees(step) * from.rotation}
                   : Pose{from.position + step, from.rotation},
              lifted);
}

void Workspace::change_step(bool larger) {
    constexpr std::array<double, 11> steps{0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 10, 50, 100};
    const double unit = display.units.inches ? millimetres_per_inch / 10 : 1;
    const double step = controls.step.length / unit;
    controls.step.length = unit * (larger ? *std::upper_bound(steps.begin(), steps.end() - 1, step * 1.001)
                                          : *(std::lower_bound(steps.begin() + 1, steps.end(), step * 0.999) - 1));
}

void Workspace::choose_step() {
    const double unit = display.units.millimetres();
    controls.step.length = unit * round_figure(largest(session.setup().stock.solid().bounds().size()) / 100 / unit);
}

void Workspace::toggle_recording() {
    if (session.timeline().recording()) {
        session.timeline().stop_recording();
    } else {
        session.timeline().start_recording();
    }
}

} // namespace dexcut::app
