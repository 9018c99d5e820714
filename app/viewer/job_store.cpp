#include "app/viewer/job_store.hpp"

#include "api/job_file/write_job.hpp"
#include "app/viewer/user/user_files.hpp"

namespace dexcut::app {

void JobStore::follow(const Scene& scene, bool is_new) {
    try {
        text_ = format_job(scene.as_job(), "");
    } catch (const InputError& error) {
        text_ = error.what(); // Saving will report it.
    }
    needs_file_ = !scene.job_file.empty() || scene.setup.operations.size() > 1;
    if (is_new) {
        saved_text_ = text_;
        on_disk_ = read_user_file(scene.job_file);
    }
}

bool JobStore::is_outdated(const Scene& scene) const {
    const std::optional<std::string> now = read_user_file(scene.job_file);
    return now && now != on_disk_;
}

void JobStore::save(Session& session, const JobFile& job, const std::string& file) {
    write_job(file, job);
    session.name_job(file);
    follow(session.scene(), true);
    note_carving(session);
}

void JobStore::note_recovered() {
    saved_text_.clear();
    carving_ = {};
}

SerialRange JobStore::carving_in(const Session& session) {
    return session.job_carving() != nullptr ? SerialRange::of(session.job_carving()->wanted()) : SerialRange{};
}

bool JobStore::has_other_carving(const Session& session) const {
    return !session.scene().job_file.empty() && carving_ != carving_in(session);
}

} // namespace dexcut::app
