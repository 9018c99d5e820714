// Saves the scene's job, and knows whether its file holds it as it is.
#pragma once

#include "app/viewer/session.hpp"

#include <optional>
#include <string>

namespace dexcut::app {

class JobStore {
  public:
    /// Notes the scene's job after each edit. Unless `is_new` is true, it is compared with the one that was last opened
    /// or saved.
    void follow(const Scene& scene, bool is_new);

    /// Returns true if the job has changes that only a job file can keep. The set-up of a single program needs no file,
    /// since it is remembered.
    bool has_changes() const { return needs_file_ && text_ != saved_text_; }
    /// Returns true if another program has changed the job's file since it was opened or saved.
    bool is_outdated(const Scene& scene) const;

    /// Writes the job, and makes `file` its file. Throws Error.
    void save(Session& session, const std::string& file);

  private:
    std::string text_; ///< The job with absolute paths.
    std::string saved_text_;
    std::optional<std::string> on_disk_;
    bool needs_file_ = false;
};

} // namespace dexcut::app
