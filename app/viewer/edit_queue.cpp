#include "app/viewer/edit_queue.hpp"

namespace dexcut::app {

std::optional<Prepared> EditQueue::poll(const Scene& scene, double wait_ms) {
    if (!work_.busy() && !waiting_.empty()) {
        current_ = std::move(waiting_.front());
        waiting_.pop_front();
        work_.start([scene, edit = current_](const Progress& progress) { return prepare(scene, edit, progress); });
    }
    return work_.poll(wait_ms);
}

std::optional<EditQueue::Status> EditQueue::status() const {
    return work_.busy() ? std::optional(Status{current_.doing, work_.done(), work_.ms()}) : std::nullopt;
}

void EditQueue::restart() {
    if (work_.busy()) {
        work_.cancel();
        waiting_.push_front(current_);
    }
}

void EditQueue::cancel() {
    waiting_.clear();
    work_.cancel();
}

} // namespace dexcut::app
