#include "app/viewer/editor.hpp"

namespace dexcut::app {

std::optional<Prepared> Editor::poll(const Setup& setup, double wait_ms) {
    if (!work_.busy() && !waiting_.empty()) {
        const Edit edit = std::move(waiting_.front());
        waiting_.pop_front();
        doing_ = edit.doing;
        work_.start([setup, edit](const Progress& progress) { return prepare(setup, edit, progress); });
    }
    return work_.poll(wait_ms);
}

std::optional<Editor::Status> Editor::status() const {
    return work_.busy() ? std::optional(Status{doing_, work_.done(), work_.ms()}) : std::nullopt;
}

void Editor::cancel() {
    waiting_.clear();
    work_.cancel();
}

} // namespace dexcut::app
