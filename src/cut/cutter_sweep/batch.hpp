// Collects a batch of sweep segments on the host. cut/cutter_sweep/segment_tree.hpp explains batches and runs.
#pragma once

#include "base/large_array.hpp"
#include "cut/cutter_sweep/pieces.hpp"
#include "cut/cutter_sweep/segment_tree.hpp"

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace dexcut {

constexpr Region nowhere{{guard_steps, guard_steps, guard_steps}, {-guard_steps, -guard_steps, -guard_steps}};

inline Region joined(const Region& a, const Region& b) { return {lowest(a.low, b.low), highest(a.high, b.high)}; }

/// A segment as it is passed to a batch, in lattice steps. An upright segment needs neither its axis nor its bounds.
struct NewSegment {
    SegmentKind stance;
    std::uint32_t move;
    Int3 from;
    Int3 travel;
    Float3 axis{0, 0, 1};
    Region bounds = nowhere;
    Region wide_bounds = nowhere; ///< The bounds of the parts that are wider than the flutes.
};

/// Segments are packed into runs in the same way whichever of the functions below adds them.
class Batch {
  public:
    bool empty() const { return runs_.empty(); }
    bool full() const { return runs_.size() == max_batch_runs; }

    /// The batch must not be full.
    void add(const std::shared_ptr<const Pieces>& tool, const NewSegment& segment);

    /// Returns whether the last run has space for more segments of this kind.
    bool continues(const Pieces& tool, SegmentKind stance) const {
        return open_tool_ == &tool && runs_.back().count < warp_lanes && runs_.back().tool.stance == stance;
    }

    /// Writes the segments of one run. They must be of the run's kind.
    class RunWriter {
      public:
        RunWriter(Batch& batch, std::size_t run) : batch_(batch), run_(run) {}
        void add(const NewSegment& segment) const {
            SegmentRun& run = batch_.runs_[run_];
            run.set(run.count, segment.from, segment.travel, segment.move);
            if (segment.stance != SegmentKind::upright) {
                add_axis_and_bounds(segment);
            }
            ++run.count;
        }

      private:
        void add_axis_and_bounds(const NewSegment& segment) const;

        Batch& batch_;
        std::size_t run_;
    };

    /// Adds up to `count` runs, which are filled in parallel, and returns how many it added. It stops when the batch is
    /// full, or before the first run for which `fill(number, writer)` returns false.
    std::size_t add_runs(const std::shared_ptr<const Pieces>& tool, SegmentKind stance, std::size_t count,
                         const std::function<bool(std::size_t, RunWriter)>& fill);

    /// Completes the last run. Call it before the functions that return the batch's contents.
    void close();
    /// Empties the batch, but keeps its memory.
    void clear();

    std::span<const SegmentRun> runs() const { return runs_; }
    std::span<const RunAxes> axes() const { return axes_; }
    std::span<const SegmentCluster> clusters() const { return clusters_; }
    const std::vector<Piece>& pieces() const { return pieces_; }
    const std::vector<BladePiece>& blades() const { return blades_; }
    std::span<const Region> bounds() const { return bounds_; }
    /// A run whose tool has no part that is wider than its flutes has `nowhere`.
    std::span<const Region> wide_bounds() const { return wide_bounds_; }
    bool has_many_tools() const { return has_many_tools_; }
    Repertoire repertoire() const { return repertoire_; }

  private:
    struct Loaded {
        std::shared_ptr<const Pieces> tool;
        std::uint32_t first_piece;
    };

    RunTool run_tool(const std::shared_ptr<const Pieces>& tool, SegmentKind stance);
    std::uint32_t first_piece(const std::shared_ptr<const Pieces>& tool);
    void resize(std::size_t runs, SegmentKind stance);
    void start_run(std::size_t number, const RunTool& tool);
    void complete_run(std::size_t number, const Pieces& tool);

    LargeArray<SegmentRun> runs_;
    LargeArray<RunAxes> axes_;
    LargeArray<SegmentCluster> clusters_;
    LargeArray<Region> bounds_;
    LargeArray<Region> wide_bounds_;
    const Pieces* open_tool_ = nullptr; ///< The tool of the last run, until that run is complete.
    std::vector<Piece> pieces_;
    std::vector<BladePiece> blades_;
    std::vector<Loaded> tools_;
    bool has_many_tools_ = false;
    Repertoire repertoire_{};
};

} // namespace dexcut
