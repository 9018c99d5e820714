// The pipeline from the moves of upright cutters to a changed stock. The result is the same however the moves are
// divided into batches.
#pragma once

#include "core/jobs/bin.hpp"
#include "engine/batch.hpp"
#include "engine/stock.hpp"
#include "engine/tallier.hpp"
#include "engine/work.hpp"

namespace dexcut {

class Carver {
  public:
    /// The lattice's axes must be the world's.
    Carver(Backend& backend, Stock& stock)
        : backend_(backend), stock_(stock), steps_per_millimetre_(1 / stock.lattice().step()) {}

    /// Queues a straight move of the tip, in the world. It cuts only if the batch fills, and then adds to `work`.
    void add(const std::shared_ptr<const Pieces>& cutter, Double3 from, Double3 to, std::uint32_t move, Work& work);
    /// Cuts all that is queued. If that fails, the rest of it is dropped.
    void flush(Work& work);
    void discard() { batch_.clear(); }
    /// Later batches are checked, or with null are not.
    void report_to(Tallier* tallier) { tallier_ = tallier; }

  private:
    void add_clipped(const std::shared_ptr<const Pieces>& cutter, Double3 from, Double3 to, std::uint32_t move,
                     Work& work);
    void add_strokes(const std::shared_ptr<const Pieces>& cutter, Double3 from, Double3 to, std::uint32_t move,
                     Work& work);
    StrokeTree upload();
    std::size_t bin(const StrokeTree& tree, const Region& bounds);
    void cut(Work& work);

    Backend& backend_;
    Stock& stock_;
    double steps_per_millimetre_;
    Batch batch_;
    Buffer<StrokeRun> runs_;
    Buffer<Piece> pieces_;
    std::array<Buffer<Region>, tree_levels> bounds_;
    std::array<Buffer<Region>, tree_levels> wide_bounds_;
    Tallier* tallier_ = nullptr;
    Buffer<BinnedTile> tiles_;
};

} // namespace dexcut
