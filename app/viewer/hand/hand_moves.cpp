#include "app/viewer/hand/hand_moves.hpp"

#include "toolpath/pose_moves.hpp"
#include "tools/deposit.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace dexcut::app {

Box HandMove::deposit() const { return to.cut && tool.adds ? deposit_bounds(tool.shape, from, to.pose) : Box{}; }

Toolpath toolpath_of(std::span<const HandMove> moves) {
    PoseMoves poses(moves.size());
    for (const HandMove& move : moves) {
        poses.add(move.from, move.to, move.tool);
    }
    return std::move(poses).finish();
}

std::size_t HandMoves::carving_end() const {
    std::size_t count = standing_;
    while (count > 0 && !moves_[count - 1].carves()) {
        --count;
    }
    return count;
}

void HandMoves::add(HandMove move) {
    move.starts_step = std::exchange(starting_, false);
    truncate(standing_);

    move.recorded_so_far = recorded_count() + (move.recorded ? 1 : 0);
    deposit_.include(move.deposit());
    moves_.push_back(std::move(move));
    ++standing_;
}

void HandMoves::truncate(std::size_t count) {
    moves_.resize(count);
    shelved_end_ = 0;
    standing_ = count;
    old_count_ = std::min(old_count_, count);
}

void HandMoves::find_deposit() {
    deposit_ = {};
    for (const HandMove& move : moves_) {
        deposit_.include(move.deposit());
    }
}

void HandMoves::drop_from(std::size_t count) {
    truncate(count);
    find_deposit();
}

void HandMoves::drop_undone() {
    moves_.resize(wanted().size());
    old_count_ = std::min(old_count_, moves_.size());
}

void HandMoves::stand(std::size_t count) {
    standing_ = count;
    shelved_end_ = count >= shelved_end_ ? 0 : shelved_end_;
}

void HandMoves::shelve() {
    shelved_end_ = std::max(shelved_end_, carving_end());
    old_count_ = std::max(old_count_, standing_);
}

std::size_t HandMoves::size_undone() const {
    std::size_t count = standing_;
    while (count > 0 && !moves_[count - 1].starts_step) {
        --count;
    }
    return count > 0 ? count - 1 : standing_;
}

std::size_t HandMoves::size_redone() const {
    std::size_t count = std::min(standing_ + 1, moves_.size());
    while (count < moves_.size() && (!moves_[count].starts_step || count < shelved_end_)) {
        ++count;
    }
    return count;
}

std::size_t HandMoves::size_up_to(std::size_t program_moves) const {
    std::size_t count = standing_;
    while (count > 0 && moves_[count - 1].after > program_moves) {
        --count;
    }
    return count;
}

void HandMoves::note_result(std::size_t first, std::size_t past, bool changed) {
    for (std::size_t i = first; i < past; ++i) {
        moves_[i].changed_nothing = !changed;
    }
    old_count_ = std::max(old_count_, past);
}

void HandMoves::note_saved(std::uint32_t file, const std::function<bool(const HandMove&)>& holds) {
    for (HandMove& move : moves_) {
        if (move.saved_in == 0 || move.saved_in == file) {
            move.saved_in = holds(move) ? file : 0;
        }
    }
}

void HandMoves::set_recorded_from(std::size_t first, bool recorded) {
    for (std::size_t i = first; i < moves_.size(); ++i) {
        moves_[i].recorded = recorded;
        moves_[i].recorded_so_far = (i > 0 ? moves_[i - 1].recorded_so_far : 0) + (recorded ? 1 : 0);
    }
}

void HandMoves::limit_to(std::size_t done, std::size_t all) {
    for (std::size_t i = 0; i < moves_.size(); ++i) {
        moves_[i].after = std::min(moves_[i].after, i < standing_ ? done : all);
    }
}

void HandMoves::follow_stock(const Placing& from, const Placing& to) {
    ToolScaler scale;
    std::map<SharedTool, ToolShape> deposits;
    for (HandMove& move : moves_) {
        if (!move.original) {
            move.original = std::make_shared<HandMove::Original>(
                HandMove::Original{move.from, move.to.pose, move.named_tool, from});
        }
        const HandMove::Original& made = *move.original;
        const Similarity similarity = Similarity::between(made.stock, to);
        move.from = similarity(made.from);
        move.to.pose = similarity(made.to);
        check_pose(move.from);
        check_pose(move.to.pose);
        move.named_tool = scale(made.tool, similarity.scale);
        move.tool.shape = move.named_tool->shape;
        if (move.tool.adds) {
            ToolShape& laid = deposits[move.named_tool];
            laid = laid ? laid : deposit_of(move.tool.shape);
            move.tool.shape = laid;
        }
    }
    find_deposit();
}

} // namespace dexcut::app
