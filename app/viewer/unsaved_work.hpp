// Tracks which of the user's work is not saved in any file, and asks before an action discards any of it.
#pragma once

#include "app/viewer/documents.hpp"
#include "app/viewer/hand/recording.hpp"
#include "app/viewer/job_store.hpp"
#include "app/viewer/session.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace dexcut::app {

/// What an action would discard.
enum class Loss : std::uint8_t {
    carving,       ///< All that was carved by hand, even if the job's file holds it, since that is to be saved again.
    shown_carving, ///< What was carved in the operation that is shown, unless the job keeps it.
    carving_on_leaving, ///< All that was carved by hand, except what the job's file holds.
    carving_on_exit,    ///< The same, also except what the files written on closing will hold.
    shelved_carving,    ///< What Redo would bring back after going back in a program, or after a cut was stopped.
    recording,
    program_edits,
    job_changes,
};

/// An action that waits for the user's permission to discard their work.
struct Discard {
    std::string doing;
    std::function<void()> action;
    Loss loss = Loss::carving;
};

/// The files that are written as the viewer closes.
struct ClosingFiles {
    std::vector<std::string> outputs;
    std::optional<std::string> recording;
};

class UnsavedWork {
  public:
    UnsavedWork(Session& session, const Documents& documents, const JobStore& jobs)
        : session_(session), documents_(documents), jobs_(jobs) {}

    ClosingFiles closing_files;

    bool would_lose(Loss loss) const;
    bool has_carving() const { return would_lose(Loss::carving_on_leaving); }
    /// Notes that `file` holds the standing moves: all of them, or those that were recorded.
    void note_saved(const std::string& file, WhichMoves which);
    /// Notes that `file` holds these moves.
    void note_saved(const std::string& file, SerialRange moves);

    /// Runs the action at once if it loses nothing. Otherwise the action becomes `question`, and waits for `answer`,
    /// unless `holds_edit` is true, in which case it is dropped.
    void ask_first(Discard discard);
    /// Works like `ask_first` for an action that leaves the job, and so may lose its changes and those of its programs.
    void ask_before_leaving_job(const std::string& doing, const std::function<void()>& action);
    /// Calls `start`, which starts an edit. If the edit's effect discards the carving, it goes through `ask_first`.
    void ask_before_edit(const Edit& edit, const std::function<void()>& start);
    /// Runs `adopt`, which finishes an edit. If that would discard carving that was done since the user let the edit
    /// start, it asks again first.
    /// `effect` is the one that the edit has turned out to have.
    void ask_before_adopting(const Edit& edit, Edit::Effect effect, const std::function<void()>& adopt);

    /// Returns the action that waits for the user's answer, if there is one.
    const std::optional<Discard>& question() const { return question_; }
    /// Ends the question, and runs its action if `discard` is true.
    void answer(bool discard);
    /// Returns true while the question is about an edit that is ready to be adopted. Later edits must wait for it.
    bool holds_edit() const { return holds_edit_; }

  private:
    /// Returns the serial number of the last move that would be lost, or 0 if none would.
    std::uint64_t last_lost(Loss loss) const;
    /// Returns the number that stands for a file in `HandMove::saved_in`.
    std::uint32_t number_of(const std::string& file);

    Session& session_;
    const Documents& documents_;
    const JobStore& jobs_;
    std::optional<Discard> question_;
    bool holds_edit_ = false;
    std::vector<std::string> saved_files_;
    std::uint64_t agreed_carving_ = 0;  ///< The serial number of the last move that the user let an edit discard.
    std::uint64_t saved_recording_ = 0; ///< The serial number of the last move when the recording was last saved.
};

} // namespace dexcut::app
