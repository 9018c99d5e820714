// Saves the scene's job, and knows whether its file holds it as it is.
#pragma once

#include "app/viewer/session.hpp"

#include <optional>
#include <string>

namespace dexcut::app {

/// A range of hand moves, given by the serial numbers of the first and the last.
struct SerialRange {
    std::uint64_t first = 0;
    std::uint64_t last = 0;

    static SerialRange of(std::span<const HandMove> moves) {
        return moves.empty() ? SerialRange{} : SerialRange{moves.front().serial, moves.back().serial};
    }
    bool holds(const HandMove& move) const { return move.serial >= first && move.serial <= last; }

    friend bool operator==(const SerialRange&, const SerialRange&) = default;
};

class JobStore {
  public:
    /// Notes the scene's job after each edit. Unless `is_new` is true, it is compared with the one that was last opened
    /// or saved.
    void follow(const Scene& scene, bool is_new);
    /// Notes that the job's file holds the session's carving as it is now.
    void note_carving(const Session& session) {
        carving_ = session.scene().job_file.empty() ? SerialRange{} : carving_in(session);
    }
    /// Notes that the file, if there is one, holds neither the set-up nor the carving as they are now.
    void note_recovered();

    /// Returns the range of the moves that the job would store as done.
    static SerialRange carving_in(const Session& session);
    bool holds(const HandMove& move) const { return carving_.holds(move); }
    /// Returns true if the job has a file, which holds other carving.
    bool has_other_carving(const Session& session) const;
    /// Returns the job's text without its hand work.
    const std::string& text() const { return text_; }

    /// Returns true if the job has changes that only a job file can keep. The set-up of a single program needs no file,
    /// since it is remembered.
    bool has_changes() const { return needs_file_ && text_ != saved_text_; }
    /// Returns true if another program has changed the job's file since it was opened or saved.
    bool is_outdated(const Scene& scene) const;

    /// Writes the job, and makes `file` its file. Throws Error.
    void save(Session& session, const JobFile& job, const std::string& file);

  private:
    std::string text_; ///< The job with absolute paths.
    std::string saved_text_;
    std::optional<std::string> on_disk_;
    bool needs_file_ = false;
    SerialRange carving_;
};

} // namespace dexcut::app
