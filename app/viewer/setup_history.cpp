#include "app/viewer/setup_history.hpp"

#include <algorithm>
#include <utility>

namespace dexcut::app {

bool SetupHistory::note(Edit::Role role, const Scene& before, const Scene& after, std::uint64_t hand_serial) {
    State state{before.setup, before.current, before.stock_is_placeholder, before.tool, hand_serial};
    if (role == Edit::Role::new_job) {
        *this = {};
        return false;
    }
    if (role != Edit::Role::change) {
        std::vector<State>& from = role == Edit::Role::undo ? done_ : undone_;
        state.hand_serial = from.back().hand_serial;
        state.current = std::min(after.current, before.setup.operations.size() - 1);
        from.pop_back();
        (role == Edit::Role::undo ? undone_ : done_).push_back(std::move(state));
        return true;
    }
    if (before.setup == after.setup && before.tool.named == after.tool.named) {
        return false;
    }
    done_.push_back(std::move(state));
    undone_.clear();
    return true;
}

Edit SetupHistory::return_to(const State& state, Edit::Role role) {
    return {role == Edit::Role::undo ? "Undoing" : "Redoing", Edit::Effect::recut,
            [state](Scene& scene, Warnings&) {
                scene.setup = state.setup;
                scene.current = state.current;
                scene.stock_is_placeholder = state.stock_is_placeholder;
                scene.tool = state.tool;
            },
            Editing::Reread::nothing, role};
}

} // namespace dexcut::app
