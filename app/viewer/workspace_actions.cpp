// The user's actions that involve several parts of the workspace.
#include "app/viewer/workspace.hpp"
#include "base/file.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "formats/pose_log/path_file.hpp"
#include "formats/saved_stock/stock_file.hpp"

#include <algorithm>
#include <array>

namespace dexcut::app {

bool is_library_file(const std::string& file) {
    constexpr std::array<std::string_view, 5> known{".tbl", ".json", ".tools", ".fctl", ".fctb"};
    return std::find(known.begin(), known.end(), extension_of(file)) != known.end();
}

void Workspace::quit() {
    unsaved.ask_first({"Quitting",
                       [this] {
                           carving_given_up = unsaved.would_lose(Loss::carving_on_exit);
                           quitting = true;
                       },
                       Loss::carving_on_exit});
}

void Workspace::reset_stock() {
    unsaved.ask_first({"Resetting the stock", [this] { session.timeline().clear(); }});
}

void Workspace::edit(const Edit& change) {
    unsaved.ask_before_edit(change.effect, [this, change] { editor.add(change); });
}

void Workspace::place_stock(const Placing& placing) {
    Edit change = edits::place_stock(placing);
    // What a lathe's tool has cut is round about the spindle's axis, so it can only follow the stock along that axis.
    Placing slid = session.scene().stock().spec.placing;
    slid.at.z = placing.at.z;
    if (slid != placing && session.kinematics().kind == MachineKind::lathe) {
        change.effect = Edit::Effect::stock;
    }
    edit(change);
}

void Workspace::answer(bool discard) {
    notices.attempt([&] { unsaved.answer(discard); });
}

void Workspace::save_first() {
    wanted_file = unsaved.question() && unsaved.question()->loss == Loss::recording ? FileUse::save : FileUse::part;
}

void Workspace::play_file(const std::string& text) {
    Warnings more;
    const PathContext context{session.scene().stock().spec, session.timeline().named_tool(),
                              session.kinematics().kind == MachineKind::lathe};
    const auto path = std::make_shared<LoadedPath>(load_path_with_tools(parse_path_file(text), context, more));
    notices.warn(more);
    unsaved.ask_first({"Playing a path", [this, path] { session.timeline().play_path(path->waypoints, path->tools); },
                       Loss::shelved_carving});
}

bool Workspace::use_file(FileUse use, const std::string& file) {
    return notices.attempt([&] {
        if (use == FileUse::play) {
            play_file(file);
        } else if (use == FileUse::save) {
            saver.save_recording(file);
        } else if (use == FileUse::removal) {
            saver.save_removal(file, checker.result());
        } else if (use == FileUse::part) {
            saver.export_part(file);
        } else if (use == FileUse::stock || use == FileUse::tool) {
            edit(use == FileUse::stock ? edits::open_stock(file) : edits::open_tool(file));
        } else {
            edit(use == FileUse::program ? edits::open_program(file) : edits::open_library(file));
        }
    });
}

void Workspace::drop(const std::string& file) {
    if (is_model_file(file)) {
        dropped.push_back(file);
    } else if (is_stock_file(file)) {
        use_file(FileUse::stock, file);
    } else if (extension_of(file) == ".csv") {
        use_file(FileUse::play, file);
    } else if (!is_library_file(file)) {
        use_file(FileUse::program, file);
    } else if (session.scene().machining() || editor.busy()) {
        use_file(FileUse::library, file);
    } else {
        notices.notify(Notice::Kind::error, file + ": is a tool library, so open a program first");
    }
}

void Workspace::escape() {
    if (!notices.shown.empty()) {
        notices.shown.clear();
    } else if (view.ruler.on || !view.ruler.points.empty() || hand.typed_pose.pending()) {
        view.ruler = {};
        hand.typed_pose = {};
    } else {
        editor.cancel();
        tuner.cancel();
        view.marked.reset();
        if (!hand.is_free()) {
            stop();
        }
    }
}

void Workspace::stop() {
    session.timeline().stop();
    if (!session.timeline().hand().shelved().empty()) {
        notices.notify(Notice::Kind::warning,
                       "Stopped before all of the carving was cut again. Redo brings back the rest.");
    }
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

} // namespace dexcut::app
