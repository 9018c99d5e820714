#include "app/viewer/checkpoints.hpp"

#include "base/error.hpp"
#include "stock/snapshots.hpp"

#include <algorithm>

namespace dexcut::app {
namespace {

constexpr std::size_t most_snapshot_bytes = std::size_t{1} << 30U;
/// Merging frees only what was cut twice, so for lack of room they are simplified no further than this.
constexpr std::size_t fewest_checkpoints = 6;

} // namespace

void Checkpoints::forget() {
    marks_.clear();
    begun_ = false;
    since_ms_ = retry_ms_ = 0;
}

void Checkpoints::forget_after(std::size_t program_moves) {
    for (Mark& mark : marks_) {
        mark.is_stale = mark.is_stale || mark.at.program > program_moves;
    }
}

void Checkpoints::give_up(Simulation& simulation) {
    simulation.snapshots().clear();
    marks_.clear();
}

void Checkpoints::begin(Simulation& simulation, bool uncut) {
    if (begun_ || !uncut) {
        return;
    }
    begun_ = true;
    simulation.snapshots().clear();
    const Stream& stream = simulation.stream();
    budget_ = limits_.bytes.value_or(std::min(most_snapshot_bytes, stream.device().free_bytes() / 4));
    least_gap_ms_ = limits_.least_gap_ms.value_or(stream.kind() == BackendKind::cuda ? 25 : 100);
    try {
        take(simulation, {});
    } catch (const ResourceError&) {
        give_up(simulation);
    }
}

double Checkpoints::gap_ms() const {
    if (marks_.empty()) {
        return Box::far;
    }
    double all = 0;
    for (const Mark& mark : marks_) {
        all += mark.gap_ms;
    }
    return std::max(least_gap_ms_, all / static_cast<double>(limits_.count));
}

std::size_t Checkpoints::count_on_the_way(const HandMoves& hand) const {
    const auto on_the_way = [&](const Mark& mark) {
        return !mark.is_stale && mark.at.hand <= hand.size() && hand.serial_of(mark.at.hand) == mark.serial &&
               (mark.at.hand == hand.size() || hand[mark.at.hand].after >= mark.at.program);
    };
    return std::find_if_not(marks_.begin(), marks_.end(), on_the_way) - marks_.begin();
}

void Checkpoints::pass(Simulation& simulation, const HandMoves& hand, std::optional<MoveCounts> reached, double ms) {
    since_ms_ += ms;
    if (marks_.empty() || !reached) {
        return;
    }
    const std::size_t kept = count_on_the_way(hand);
    if (reached->moves() <= marks_[kept - 1].at.moves()) {
        since_ms_ = 0;
        return;
    }
    // A batch that aims at the gap should not just miss it.
    if (since_ms_ < std::max(0.75 * gap_ms(), retry_ms_)) {
        return;
    }
    try {
        for (; marks_.size() > kept; marks_.pop_back()) {
            simulation.snapshots().drop(marks_.size() - 1);
        }
        take(simulation, {*reached, hand.serial_of(reached->hand), since_ms_});
    } catch (const ResourceError&) {
        give_up(simulation);
    }
}

void Checkpoints::take(Simulation& simulation, const Mark& mark) {
    while (!simulation.snapshots().take(simulation.moves(), budget_)) {
        if (marks_.size() <= fewest_checkpoints) {
            retry_ms_ = 2 * since_ms_;
            return;
        }
        drop_least_useful(simulation);
    }
    marks_.push_back(mark);
    since_ms_ = retry_ms_ = 0;
    if (marks_.size() > std::max<std::size_t>(limits_.count, 2)) {
        drop_least_useful(simulation);
    }
}

/// Drops the one, neither first nor last, that leaves the shortest gap.
void Checkpoints::drop_least_useful(Simulation& simulation) {
    const auto gap_without = [&](std::size_t i) { return marks_[i].gap_ms + marks_[i + 1].gap_ms; };
    std::size_t least = 1;
    for (std::size_t i = 2; i + 1 < marks_.size(); ++i) {
        least = gap_without(i) < gap_without(least) ? i : least;
    }
    simulation.snapshots().drop(least);
    marks_[least + 1].gap_ms = gap_without(least);
    marks_.erase(marks_.begin() + static_cast<std::ptrdiff_t>(least));
}

MoveCounts Checkpoints::latest(const HandMoves& hand, std::size_t program_moves) const {
    std::size_t count = count_on_the_way(hand);
    while (count > 0 && marks_[count - 1].at.program > program_moves) {
        --count;
    }
    return count > 0 ? marks_[count - 1].at : MoveCounts{};
}

bool Checkpoints::restore(Simulation& simulation, MoveCounts counts) {
    since_ms_ = retry_ms_ = 0;
    const auto found =
        std::find_if(marks_.begin(), marks_.end(), [&](const Mark& mark) { return mark.at.moves() == counts.moves(); });
    if (found != marks_.end()) {
        try {
            simulation.restore(found - marks_.begin());
            return true;
        } catch (const ResourceError&) {
            give_up(simulation);
        }
    }
    forget();
    simulation.reset();
    return false;
}

} // namespace dexcut::app
