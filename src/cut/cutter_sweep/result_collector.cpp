#include "cut/cutter_sweep/result_collector.hpp"

#include <algorithm>

namespace dexcut {

void ResultCollector::clear() {
    request_ = asked_;
    move_results_ = {};
    move_results_.tolerance = request_.tolerance;
}

void ResultCollector::allow_for_tilting(double error) {
    move_results_.tolerance = request_.tolerance = asked_.tolerance + 2 * error * lattice_.pitch;
}

SegmentResults ResultCollector::start(const Batch& batch) {
    const std::size_t segments = batch.runs().size() * warp_lanes;
    removed_.assign_zeros(stream_, segments);
    touches_.assign_zeros(stream_, segments);
    any_touch_.assign_zeros(stream_, 1);
    return {removed_.data(), touches_.data(), any_touch_.data(), 8 * sliver_steps};
}

void ResultCollector::enter(const Batch& batch) {
    const bool any_touch = any_touch_.download(1).front() != 0;
    const std::size_t segments = batch.runs().size() * warp_lanes;
    LargeArray<std::array<Counter, 3>>& removed = host_removed_;
    removed.resize(segments);
    removed_.download_to(removed);
    LargeArray<std::array<CollisionPoint, 4>> touches(any_touch ? segments : 0);
    touches_.download_to(touches);
    if (std::vector<double>& volumes = move_results_.removed;
        request_.wants_volumes && volumes.size() + segments > volumes.capacity()) {
        reserve_large(volumes, 2 * volumes.size() + segments);
    }
    const double per_step = lattice_.step() * lattice_.pitch * lattice_.pitch;
    for (std::size_t segment = 0; segment < segments; ++segment) {
        const SegmentRun& run = batch.runs()[segment / warp_lanes];
        const std::uint32_t move = run.move[segment % warp_lanes];
        // Each field measures the whole volume, exactly along its rays but only to a cell across them. The best
        // estimate comes from the field that runs through the cut's thinnest dimension, which is the field with the
        // most rays cut.
        if (const Counter best = greater(removed[segment][0], greater(removed[segment][1], removed[segment][2]));
            best != 0 && (request_.wants_volumes || run.tool.roles.guard > 0)) {
            move_results_.add_removed(move, static_cast<double>(best % one_ray_cut) * per_step);
        }
        for (std::size_t role = 0; any_touch && role < touches[segment].size(); ++role) {
            if (const CollisionPoint touch = touches[segment][role]; touch.bits != 0) {
                move_results_.collisions.push_back({move, static_cast<Role>(role),
                                                    lattice_.to_world(touch.place().as<double>()),
                                                    touch.depth() * lattice_.step() + request_.tolerance});
            }
        }
    }
}

} // namespace dexcut
