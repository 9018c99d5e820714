// Collects the strokes of upright cutters on the host, with the tree of their bounds (core/stroke_tree.hpp).
#pragma once

#include "core/stroke_tree.hpp"
#include "engine/pieces.hpp"

#include <array>
#include <memory>
#include <vector>

namespace dexcut {

class Batch {
  public:
    bool empty() const { return runs_.empty(); }
    bool full() const { return runs_.size() == max_batch_runs; }

    /// In lattice steps. The batch must not be full.
    void add(const std::shared_ptr<const Pieces>& cutter, Int3 from, Int3 to, std::uint32_t move) {
        if (run_cutter_ != cutter.get() || runs_.back().count == team_lanes) {
            start_run(cutter);
        }
        StrokeRun& run = runs_.back();
        const int i = run.count++;
        for (int axis = 0; axis < 3; ++axis) {
            run.from[axis][i] = from[axis];
            run.travel[axis][i] = static_cast<float>(to[axis] - from[axis]);
        }
        run.move[i] = move;
    }

    /// Completes the tree and returns the bounds of all.
    Region close();
    /// Keeps the memory.
    void clear();

    const std::vector<StrokeRun>& runs() const { return runs_; }
    const std::vector<Piece>& pieces() const { return pieces_; }
    const std::vector<Region>& bounds(int level) const { return bounds_[level]; }
    /// Empty unless some part of a cutter is wider than its flutes.
    const std::vector<Region>& wide_bounds(int level) const { return wide_bounds_[level]; }

  private:
    struct Loaded {
        std::shared_ptr<const Pieces> cutter;
        std::uint32_t first_piece;
    };

    void start_run(const std::shared_ptr<const Pieces>& cutter);
    void close_run();
    std::uint32_t first_piece(const std::shared_ptr<const Pieces>& cutter);

    std::vector<StrokeRun> runs_;
    const Pieces* run_cutter_ = nullptr; ///< Of the last run, until that is closed.
    std::vector<Piece> pieces_;
    std::vector<Loaded> cutters_;
    std::array<std::vector<Region>, tree_levels> bounds_;
    std::array<std::vector<Region>, tree_levels> wide_bounds_;
};

} // namespace dexcut
