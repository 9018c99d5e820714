// The user's actions that involve several parts of the workspace, apart from those on files.
#include "app/viewer/workspace.hpp"

namespace dexcut::app {

void Workspace::quit() {
    const auto leave = [this] {
        carving_given_up = unsaved.would_lose(Loss::carving_on_exit);
        documents.clear();
        job_given_up = quitting = true;
    };
    if (!quitting) {
        unsaved.ask_first(
            {"Quitting", [this, leave] { unsaved.ask_before_leaving_job("Quitting", leave); }, Loss::carving_on_exit});
    }
}

void Workspace::reset_stock() {
    unsaved.ask_first({"Resetting the stock", [this] { session.timeline().clear(); }, Loss::carving_on_leaving});
}

void Workspace::edit(const Edit& change) {
    const auto start = [this, change] { unsaved.ask_before_edit(change, [this, change] { edit_queue.add(change); }); };
    // An edit that has been refused has had its answer already.
    if (change.role != Edit::Role::new_job || (refusal && change.doing == refusal->edit.doing && change.texts)) {
        start();
        return;
    }
    unsaved.ask_before_leaving_job("Leaving the job", [this, change] {
        unsaved.ask_before_edit(change, [this, change] {
            // If the new job is refused, the old one must not go on with texts that the editor no longer has.
            if (documents.has_changes() || !session.scene().texts.empty()) {
                documents.clear();
                edit_queue.add(edits::reload_program());
            }
            edit_queue.add(change);
        });
    });
}

void Workspace::place_stock(const Placing& placing) {
    // Until carving has begun, the user may be placing the stock around the design.
    Edit change =
        edits::place_stock(placing, !session.scene().has_moves() && session.timeline().hand().last_carving() != 0);
    // What a lathe's tool has cut is round about the spindle's axis, so it can only follow the stock along that axis.
    Placing slid = session.scene().job.stock.body.spec.placing;
    slid.at.z = placing.at.z;
    if (session.scene().starts_in_process() || (slid != placing && session.kinematics().kind == MachineKind::lathe)) {
        change.effect = Edit::Effect::stock;
    }
    edit(change);
}

void Workspace::answer(bool discard) {
    notices.attempt([&] { unsaved.answer(discard); });
}

bool Workspace::can_undo() const {
    return history_.undoes_next(hand_serial()) || session.timeline().history().can_undo();
}

bool Workspace::can_redo() const {
    return history_.redoes_next(hand_serial()) || session.timeline().history().can_redo();
}

void Workspace::undo() {
    settle(); // An edit that is under way is the one to be undone.
    if (history_.undoes_next(hand_serial())) {
        edit(history_.undo());
    } else {
        session.timeline().undo();
    }
}

void Workspace::redo() {
    settle();
    if (history_.redoes_next(hand_serial())) {
        edit(history_.redo());
    } else {
        session.timeline().redo();
    }
}

void Workspace::select(const Selection& selection, std::optional<std::size_t> operation) {
    panes.selection = selection;
    view.display.panels = true;
    view.picking = Picking::line;
    if (view.ruler.on != (selection.kind == Selection::Kind::measure)) {
        view.ruler.toggle();
    }
    if (operation && *operation != session.scene().current) {
        seek(*operation, {});
    }
}

void Workspace::add_fixture(const Shape& shape) {
    const Scene& scene = session.scene();
    select({Selection::Kind::fixture, 0, {scene.current, scene.operation().fixtures.size()}});
    edit(edits::set_fixture({scene.current, SIZE_MAX}, shape));
}

void Workspace::escape() {
    if (std::erase_if(notices.shown, [](const Notice& notice) { return !notice.is_in_pane; }) > 0) {
        return;
    }
    if (view.ruler.on || view.picking != Picking::line || hand.typed_pose.pending() || view.display.help ||
        guide.line_start()) {
        guide.end_stroke();
        view.ruler = {false, view.ruler.kind, {}, {}};
        view.picking = Picking::line;
        view.display.help = false;
        hand.typed_pose = {};
        return;
    }
    edit_queue.cancel();
    tuner.cancel();
    view.marked.reset();
    if (!hand.is_free()) {
        stop();
    }
}

} // namespace dexcut::app
