#include "simulation/move_window.hpp"

#include "base/error.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace dexcut {

void MoveWindow::take(const ProgramPath& path, std::size_t first, std::size_t past, double tolerance,
                      std::size_t most_chords) {
    motions_.clear();
    motions_.resize(past - first);
    starts_.assign(past - first + 1, 0);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, past - first, 128), [&](const auto& range) {
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            try {
                const std::optional<DiscretisedMove>& motion =
                    *std::construct_at(&motions_[i], path.discretise(first + i, tolerance));
                starts_[i + 1] = motion ? motion->chords : 0;
            } catch (const InputError&) {
                starts_[i + 1] = most_chords + 1;
            }
        }
    });
    std::size_t count = 1;
    for (; count < starts_.size() && starts_[count - 1] + starts_[count] <= most_chords; ++count) {
        starts_[count] += starts_[count - 1];
    }
    starts_.resize(count);
}

Chords MoveWindow::chords() const {
    return {starts_.back(), [this](std::size_t first, std::size_t past, const Chords::Visitor& visitor) {
                auto move = static_cast<std::size_t>(std::ranges::upper_bound(starts_, first) - starts_.begin() - 1);
                for (; first < past; ++move) {
                    const std::optional<DiscretisedMove>& motion = motions_[move];
                    if (!motion) {
                        continue;
                    }
                    for (Pose from = motion->pose(first - starts_[move]); first < std::min(past, starts_[move + 1]);) {
                        const Pose to = motion->pose(++first - starts_[move]);
                        visitor(from, to, static_cast<std::uint32_t>(move));
                        from = to;
                    }
                }
            }};
}

} // namespace dexcut
