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

bool has_unsaved(std::span<const HandMove> moves) { return std::ranges::any_of(moves, &HandMove::is_unsaved_carving); }

const char* words_for(Edit::Effect effect) {
    if (effect == Edit::Effect::operation) {
        return "Changing the operation";
    }
    return effect == Edit::Effect::stock ? "Changing the stock" : "Changing the program";
}

} // namespace

bool UnsavedWork::would_lose(Loss loss) const {
    const HandMoves& hand = session_.timeline().hand();
    switch (loss) {
    case Loss::carving:
        return has_unsaved(hand.wanted());
    case Loss::shelved_carving:
        return has_unsaved(hand.shelved());
    case Loss::recording:
        return std::ranges::any_of(hand.standing(), [&](const HandMove& move) {
            return move.recorded && move.to.cut && move.serial > saved_recording_;
        });
    case Loss::program_edits:
        return documents_.has_changes();
    case Loss::job_changes:
        return jobs_.has_changes();
    case Loss::carving_on_exit:
        break;
    }
    const bool writes_part = std::ranges::any_of(closing_files.outputs, [&](const std::string& file) {
        return holds_part(file, session_.simulation()->lattice()) && can_be_written(file);
    });
    const bool writes_recording = closing_files.recording && can_be_written(*closing_files.recording);
    return has_unsaved(hand.shelved()) ||
           (!writes_part && std::ranges::any_of(hand.standing(), [&](const HandMove& move) {
               return move.is_unsaved_carving() && !(writes_recording && move.recorded);
           }));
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
    const SerialRange standing = SerialRange::standing_in(timeline.hand());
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

void UnsavedWork::ask_before_edit(Edit::Effect effect, const std::function<void()>& start) {
    if (!Edit::discards(effect)) {
        start();
        return;
    }
    ask_first({words_for(effect), [this, start] {
                   const std::span<const HandMove> wanted = session_.timeline().hand().wanted();
                   agreed_carving_ = wanted.empty() ? 0 : wanted.back().serial;
                   start();
               }});
}

void UnsavedWork::ask_before_adopting(Edit::Effect effect, const std::function<void()>& adopt) {
    const auto is_new = [&](const HandMove& move) {
        return move.is_unsaved_carving() && move.serial > agreed_carving_;
    };
    if (Edit::discards(effect) && std::ranges::any_of(session_.timeline().hand().wanted(), is_new)) {
        holds_edit_ = true;
        question_ = {words_for(effect), adopt};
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
