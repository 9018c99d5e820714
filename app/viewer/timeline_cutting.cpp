// Makes a simulation follow the timeline's moves, for as long as one frame allows.
#include "app/viewer/timeline.hpp"

#include "base/error.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace dexcut::app {
namespace {

constexpr double path_playback_ms = 3000;

} // namespace

std::size_t Timeline::queue_hand_moves(Simulation& simulation, std::optional<ResultCollector>& collector,
                                       double budget_ms) {
    inspector_.reset();
    const double due = paced_ ? catching_up_ms() / path_playback_ms : 1;
    const std::size_t most = std::min(hand_done_ + sizer_.size(), hand().size());
    std::size_t past = hand_done_;
    while (past < most && hand()[past].after <= done_.moves && progress_after(past).value_or(0) <= due) {
        ++past;
    }
    const Toolpath toolpath = toolpath_of(hand().standing().subspan(hand_done_, past - hand_done_));
    Cursor cursor;
    if (std::ranges::any_of(toolpath.magazine, [](const auto& tool) { return !is_bare(tool.second.shape); })) {
        collector.emplace(simulation.stream(), simulation.lattice(),
                          CheckRequest{collision_tolerance(simulation.lattice()), true, false});
    }
    dexcut::play(std::array{CutTarget{&simulation, collector ? &*collector : nullptr}}, toolpath, cursor, toolpath.stop,
                 {.ms = budget_ms});
    hand_done_ += cursor.move;
    pose_ = cursor.move > 0 ? hand()[hand_done_ - 1].to.pose : pose_;
    return cursor.move;
}

void Timeline::note_collisions(const Simulation& simulation, std::optional<ResultCollector>& collector,
                               std::size_t first) {
    if (!collector || first == hand_done_) {
        return;
    }
    stem_collisions_.erase(stem_collisions_.lower_bound(hand()[first].serial),
                           stem_collisions_.upper_bound(hand().serial_of(hand_done_)));
    for (const Collision& collision : collector->move_results().collisions) {

        stem_collisions_.emplace(hand()[hand_done_ + collision.move - simulation.moves() - 1].serial, collision);
    }
}

std::size_t Timeline::queue_program(Simulation& simulation, double budget_ms) {
    const ProgramPath& path = toolpath_->path;
    const std::size_t limit = hand_done_ < hand().size() ? hand()[hand_done_].after : goal_.moves;
    if (cursor_.move >= limit || limit > toolpath_->stop) {
        inspector_.reset();
    }
    std::size_t chords = 0;
    if (cursor_.move < limit) {
        const std::array stock_alone{CutTarget{&simulation}};
        const std::span<const CutTarget> targets = inspector_ ? inspector_->targets() : stock_alone;
        const auto play_to = [&](std::size_t last) {
            chords += dexcut::play(targets, *toolpath_, cursor_, last, {sizer_.size(), budget_ms});
        };
        play_to(limit);
        if (cursor_.chord > 0) {
            play_to(cursor_.move + 1); // A checkpoint can only follow a whole move.
        }
        if (inspector_) {
            inspector_->flush_fixtures();
        }
        done_ = std::max(done_, Place{cursor_.move, cursor_.part});
    } else {
        // The move may be a long helix, so the preview goes on by at most one batch of chords.
        const std::optional<DiscretisedMove> motion = path.discretise(done_.moves, arc_tolerance(simulation.lattice()));
        const auto all = static_cast<double>(motion ? motion->chords : 1);
        const double part = std::min(goal_.part, done_.part + static_cast<double>(sizer_.size()) / all);
        preview(simulation, *toolpath_, done_.moves, done_.part, part);
        chords = static_cast<std::size_t>((part - std::exchange(done_.part, part)) * all);
        has_preview_cuts_ = has_preview_cuts_ || tool().shape.is_mesh();
    }
    pose_ = pose_at(done_);
    return std::max<std::size_t>(chords, 1);
}

std::shared_ptr<Inspector> Timeline::take_inspector() {
    const std::shared_ptr<Inspector> inspector = std::exchange(inspector_, {});
    return inspector && !waiting() && done_ == Place{toolpath_->stop, 0} ? inspector : nullptr;
}

Work Timeline::advance(Simulation& simulation, double budget_ms) {
    Work work;
    const Stopwatch watch;
    if (rewound_) {
        inspector_.reset();
    }
    // If restoring throws, the next call tries again, and no move is lost.
    if (rewound_ && !checkpoints_.restore(simulation, {done_.moves, hand_done_})) {
        stand_at({});
        catching_up_from_ = catching_up_from_ ? std::optional<std::size_t>(0) : std::nullopt;
    }
    rewound_ = false;
    Place whole = done_;
    std::size_t whole_by_hand = hand_done_;
    try {
        checkpoints_.begin(simulation, done_ == Place{} && hand_done_ == 0);
        for (std::size_t count = 1; count > 0 && waiting();) {
            const Stopwatch batch;
            const std::size_t first_by_hand = hand_done_;
            std::optional<ResultCollector> collector;
            count = hand_is_next() ? queue_hand_moves(simulation, collector, budget_ms)
                                   : queue_program(simulation, budget_ms);
            const Work cut = simulation.flush();
            work += cut;
            note_collisions(simulation, collector, first_by_hand);
            history_.moves().note_result(first_by_hand, hand_done_, cut.tiles_changed > 0);
            whole = done_;
            whole_by_hand = hand_done_;
            if (count > 0) {
                const double ms = batch.elapsed();
                sizer_.learn(count, ms, std::min({budget_ms, checkpoints_.gap_ms(), 1000.0}));
                const bool clean = done_.part == 0 && !has_preview_cuts_;
                checkpoints_.pass(simulation, hand(),
                                  clean ? std::optional(MoveCounts{done_.moves, hand_done_}) : std::nullopt, ms);
            }
            count = watch.elapsed() < budget_ms ? count : 0;
        }
    } catch (const DeviceLostError&) {
        simulation.discard();
        start_over();
        rewound_ = true;
        throw;
    } catch (...) {
        simulation.discard(); // Its sweeps may report to a collector that has gone.
        done_ = whole;
        hand_done_ = whole_by_hand;
        const Pose last = hand_is_next() ? hand()[hand_done_].from : (toolpath_ ? pose_at(done_) : pose_);
        history_.moves().shelve();
        history_.withdraw_to(hand_done_);
        stop();
        pose_ = goal_pose_ = last;
        // The batch that failed may be cut in part, so what came before it is cut again.
        start_over();
        rewound_ = true;
        throw;
    }
    if (!progress()) {
        catching_up_from_.reset();
        hurry();
    }
    return work;
}

} // namespace dexcut::app
