#include "app/viewer/autotune_run.hpp"

#include "base/error.hpp"
#include "compute/buffer.hpp"
#include "picture/stock_renderer.hpp"
#include "stock/snapshots.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

namespace dexcut::app {
namespace {

/// The last moves are timed, as many as take about this long. There must be enough to reach back past a final retract.
constexpr double timed_ms = 40;
constexpr std::size_t fewest_timed = 8;

/// The user can cancel after each batch of this size. Batches must not follow the clock, or each block size would be
/// timed on different work.
constexpr std::size_t chords_between_reports = 1 << 16;
constexpr std::size_t poses_between_reports = 256;

Toolpath cuts_of(const HandMoves& hand) {
    const std::uint64_t last = hand.last_carving();
    std::vector<HandMove> cuts;
    std::ranges::copy_if(hand.standing(), std::back_inserter(cuts),
                         [&](const HandMove& move) { return move.to.cut && move.serial <= last; });
    return toolpath_of(cuts);
}

} // namespace

AutotuneRun::AutotuneRun(const Session& session, Shot shot)
    : toolpath_(session.scene().toolpath()), program_moves_(session.timeline().goal().moves),
      hand_(cuts_of(session.timeline().hand())), shot_(std::move(shot)) {}

void AutotuneRun::cut(Simulation& simulation, std::size_t first, std::size_t past, const Progress& progress) const {
    const auto cut_batch = [&](const Toolpath& toolpath, Cursor& cursor, std::size_t last, std::size_t chords) {
        play(simulation, toolpath, cursor, last, {chords, {}});
        simulation.flush();
        progress(0);
    };
    for (Cursor cursor{first}; cursor.move < std::min(past, program_moves_);) {
        cut_batch(*toolpath_, cursor, std::min(past, program_moves_),
                  toolpath_->has_mesh_tool() ? poses_between_reports : chords_between_reports);
    }
    for (Cursor cursor{std::max(first, program_moves_) - program_moves_}; cursor.move + program_moves_ < past;) {
        // A drag is cut one move at a time, and a path from a file is cut in batches.
        cut_batch(hand_, cursor, past - program_moves_,
                  hand_.origin(cursor.move).line == 0 ? 1 : poses_between_reports);
    }
}

Tuning AutotuneRun::tune(Simulation& simulation, const Progress& progress) const {
    const std::size_t all = program_moves_ + hand_.stop;
    const Stopwatch watch;
    cut(simulation, 0, all, progress);
    const auto fitting = static_cast<std::size_t>(static_cast<double>(all) * timed_ms / (watch.elapsed() + 1));
    const std::size_t first = all - std::min(all, std::max(fitting, fewest_timed));
    const std::uint64_t hash = simulation.measure().hash;

    simulation.reset();
    cut(simulation, 0, first, progress);
    simulation.snapshots().take(simulation.moves(), std::numeric_limits<std::size_t>::max());
    const Buffer<PicturePixel> pixels(simulation.stream(), static_cast<std::size_t>(shot_.width) * shot_.height);
    StockRenderer renderer(simulation.stream(), simulation.stock(), simulation.colours());
    const auto work = [&] {
        simulation.restore(0);
        cut(simulation, first, all, [](double) {});
        if (simulation.measure().hash != hash) {
            throw ResourceError("tuning has stopped, since a block size changed the stock");
        }
        renderer.render(shot_, pixels.data());
    };
    return search_block_sizes(simulation.stream(), work, progress);
}

} // namespace dexcut::app
