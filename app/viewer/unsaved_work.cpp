#include "app/viewer/unsaved_work.hpp"

#include "base/file.hpp"
#include "report/outputs.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace dexcut::app {
namespace {

/// An output file that cannot be written must not count as saving the user's work.
bool can_be_written(const std::string& file) {
    try {
        check_writable(file);
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

Loss loss_by(const Edit& edit) {
    if (edit.role == Edit::Role::new_job) {
        return Loss::carving_on_leaving;
    }
    return edit.only_shows ? Loss::shown_carving : Loss::carving;
}

const char* words_for(Edit::Effect effect) {
    if (effect == Edit::Effect::operation) {
        return "Changing the operation";
    }
    return effect == Edit::Effect::stock ? "Changing the stock" : "Changing the program";
}

} // namespace

std::uint64_t UnsavedWork::last_lost(Loss loss) const {
    const HandMoves& shown = session_.timeline().hand();
    const HandMoves* const kept = session_.job_carving();
    const bool exits = loss == Loss::carving_on_exit;
    const bool writes_part = exits && std::ranges::any_of(closing_files.outputs, [&](const std::string& file) {
                                 return holds_part(file, session_.simulation()->lattice()) && can_be_written(file);
                             });
    const bool writes_recording = exits && closing_files.recording && can_be_written(*closing_files.recording);
    const bool leaves = exits || loss == Loss::carving_on_leaving;
    std::uint64_t last = 0;
    for (const HandMoves* moves : {&shown, kept}) {
        if (moves == nullptr || (loss == Loss::shown_carving && moves == kept) ||
            (loss == Loss::shelved_carving && moves != &shown)) {
            continue;
        }
        const std::span<const HandMove> tested = loss == Loss::shelved_carving ? moves->shelved() : moves->wanted();
        const auto lost = std::find_if(tested.rbegin(), tested.rend(), [&](const HandMove& move) {
            if (moves == kept && jobs_.holds(move)) {
                return move.carves() && !leaves;
            }
            const bool stands = moves == &shown && move.serial <= shown.last_serial();
            return move.is_unsaved_carving() && !(stands && (writes_part || (writes_recording && move.recorded)));
        });
        last = std::max(last, lost != tested.rend() ? lost->serial : 0);
    }
    return last;
}

bool UnsavedWork::would_lose(Loss loss) const {
    switch (loss) {
    case Loss::recording:
        return std::ranges::any_of(session_.timeline().hand().standing(), [&](const HandMove& move) {
            return move.recorded && move.to.cut && move.serial > saved_recording_;
        });
    case Loss::program_edits:
        return documents_.has_changes();
    case Loss::job_changes:
        return jobs_.has_changes();
    default:
        return last_lost(loss) != 0;
    }
}

std::uint32_t UnsavedWork::number_of(const std::string& file) {
    const auto known = std::ranges::find_if(saved_files_, [&](const std::string& old) { return same_file(old, file); });
    const auto index = static_cast<std::uint32_t>(known - saved_files_.begin());
    if (known == saved_files_.end()) {
        saved_files_.push_back(file);
    }
    return index + 1;
}

void UnsavedWork::note_saved(const std::string& file, WhichMoves which) {
    Timeline& timeline = session_.timeline();
    const SerialRange standing = SerialRange::of(timeline.hand().standing());
    timeline.history().note_saved(number_of(file), [&](const HandMove& move) {
        return standing.holds(move) && (which == WhichMoves::all || move.recorded);
    });
    saved_recording_ = which == WhichMoves::recorded ? standing.last : saved_recording_;
}

void UnsavedWork::note_saved(const std::string& file, SerialRange moves) {
    session_.timeline().history().note_saved(number_of(file), [&](const HandMove& move) { return moves.holds(move); });
}

void UnsavedWork::ask_first(Discard discard) {
    if (!would_lose(discard.loss)) {
        discard.action();
    } else if (!holds_edit_) {
        question_ = std::move(discard);
    }
}

void UnsavedWork::ask_before_leaving_job(const std::string& doing, const std::function<void()>& action) {
    ask_first({doing, [this, doing, action] { ask_first({doing, action, Loss::job_changes}); }, Loss::program_edits});
}

void UnsavedWork::ask_before_edit(const Edit& edit, const std::function<void()>& start) {
    if (!Edit::discards(edit.effect)) {
        start();
        return;
    }
    const Loss loss = loss_by(edit);
    ask_first({words_for(edit.effect),
               [this, start, loss] {
                   agreed_carving_ = last_lost(loss);
                   start();
               },
               loss});
}

void UnsavedWork::ask_before_adopting(const Edit& edit, Edit::Effect effect, const std::function<void()>& adopt) {
    if (Edit::discards(effect) && last_lost(loss_by(edit)) > agreed_carving_) {
        holds_edit_ = true;
        question_ = {words_for(effect), adopt, loss_by(edit)};
    } else {
        adopt();
    }
}

void UnsavedWork::answer(bool discard) {
    holds_edit_ = false;
    const std::optional<Discard> asked = std::exchange(question_, {});
    if (asked && discard) {
        asked->action();
    }
}

} // namespace dexcut::app
