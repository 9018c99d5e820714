#include "engine/batch.hpp"

#include <algorithm>

namespace dexcut {
namespace {

constexpr Region nowhere{{guard_steps, guard_steps, guard_steps}, {-guard_steps, -guard_steps, -guard_steps}};

Region joined(const Region& a, const Region& b) { return {lowest(a.low, b.low), highest(a.high, b.high)}; }

/// `region` is the `index`-th of the level below.
void cover(std::vector<Region>& level, std::size_t index, const Region& region) {
    if (index % team_lanes == 0) {
        level.push_back(region);
    } else {
        level.back() = joined(level.back(), region);
    }
}

} // namespace

std::uint32_t Batch::first_piece(const std::shared_ptr<const Pieces>& cutter) {
    const auto found =
        std::find_if(cutters_.rbegin(), cutters_.rend(), [&](const Loaded& loaded) { return loaded.cutter == cutter; });
    if (found != cutters_.rend()) {
        return found->first_piece;
    }
    cutters_.push_back({cutter, static_cast<std::uint32_t>(pieces_.size())});
    pieces_.insert(pieces_.end(), cutter->list.begin(), cutter->list.end());
    return cutters_.back().first_piece;
}

void Batch::start_run(const std::shared_ptr<const Pieces>& cutter) {
    close_run();
    StrokeRun& run = runs_.emplace_back();
    run.first_piece = first_piece(cutter);
    run.pieces = static_cast<std::uint32_t>(cutter->list.size());
    run.roles = cutter->roles;
    run_cutter_ = cutter.get();
}

/// Works out the rest of the last run in loops over whole columns, which run in vectors.
void Batch::close_run() {
    constexpr int rounding = 8;
    if (run_cutter_ == nullptr) {
        return;
    }
    StrokeRun& run = runs_.back();
    for (int i = 0; i < team_lanes; ++i) {
        const Float3 travel = run[i].travel;
        const float level = std::sqrt(travel.x * travel.x + travel.y * travel.y);
        const float whole = length(travel);
        run.length[i] = level;
        run.inverse_length[i] = level > 0 ? 1 / level : 0;
        run.inverse_distance[i] = whole > 0 ? 1 / whole : 0;
    }
    Region region{run[0].from, run[0].from};
    for (int axis = 0; axis < 3; ++axis) {
        int low = region.low[axis];
        int high = low;
        for (int i = 0; i < run.count; ++i) {
            const int from = run.from[axis][i];
            const int to = from + static_cast<int>(run.travel[axis][i]);
            low = lesser(low, lesser(from, to));
            high = greater(high, greater(from, to));
        }
        region.low.at(axis) = low - (axis < 2 ? run_cutter_->radius : rounding);
        region.high.at(axis) = high + (axis < 2 ? run_cutter_->radius : run_cutter_->whole_height);
    }
    if (const int wider = run_cutter_->whole_radius - run_cutter_->radius; wider > 0) {
        wide_bounds_[0].resize(bounds_[0].size(), nowhere);
        wide_bounds_[0].push_back(
            {region.low + Int3{-wider, -wider, run_cutter_->wide_from}, region.high + Int3{wider, wider, 0}});
    }
    bounds_[0].push_back(region);
    run_cutter_ = nullptr;
}

Region Batch::close() {
    close_run();
    wide_bounds_[0].resize(wide_bounds_[0].empty() ? 0 : bounds_[0].size(), nowhere);
    Region all = nowhere;
    for (auto* tree : {&bounds_, &wide_bounds_}) {
        for (int level = 1; level < tree_levels; ++level) {
            for (std::size_t i = 0; i < (*tree)[level - 1].size(); ++i) {
                cover((*tree)[level], i, (*tree)[level - 1][i]);
            }
        }
        for (const Region& region : tree->back()) {
            all = joined(all, region);
        }
    }
    return all;
}

void Batch::clear() {
    runs_.clear();
    run_cutter_ = nullptr;
    pieces_.clear();
    cutters_.clear();
    for (int level = 0; level < tree_levels; ++level) {
        bounds_[level].clear();
        wide_bounds_[level].clear();
    }
}

} // namespace dexcut
