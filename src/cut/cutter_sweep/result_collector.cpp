#include "cut/cutter_sweep/result_collector.hpp"

#include "base/threads.hpp"

#include <algorithm>
#include <bit>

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
    enter_volumes(batch.runs());
    if (any_touch) {
        enter_touches(batch.runs());
    }
}

void ResultCollector::enter_volumes(std::span<const SegmentRun> runs) {
    host_removed_.resize(runs.size() * warp_lanes);
    removed_.download_to(host_removed_);
    // Each field measures the whole volume, exactly along its rays but only to a cell across them. The best estimate
    // comes from the field that runs through the cut's thinnest dimension, which is the field with the most rays cut.
    const auto steps_of = [&](std::size_t segment) {
        const auto [x, y, z] = host_removed_[segment];
        const Counter best = greater(x, greater(y, z));
        const bool counts = best != 0 && (request_.wants_volumes || runs[segment / warp_lanes].tool.roles.guard > 0);
        return counts ? best % one_ray_cut : 0;
    };
    const auto move_of = [&](std::size_t segment) { return runs[segment / warp_lanes].move[segment % warp_lanes]; };
    std::size_t count = host_removed_.size();
    while (count > 0 && steps_of(count - 1) == 0) {
        --count;
    }
    std::vector<double>& volumes = move_results_.removed;
    if (const std::size_t moves = count > 0 ? move_of(count - 1) : 0; moves > volumes.size()) {
        reserve_large(volumes, std::bit_ceil(moves));
        volumes.resize(moves);
    }
    // The segments that cut are in the order of their moves, so a range shares only its first move with those before.
    struct FirstMove {
        std::uint32_t move = 0;
        double volume = 0;
    };
    const double per_step = lattice_.step() * lattice_.pitch * lattice_.pitch;
    const std::vector<FirstMove> firsts = map_ranges(count, 1 << 13, [&](std::size_t first, std::size_t past) {
        FirstMove own;
        for (std::size_t segment = first; segment < past; ++segment) {
            if (const Counter steps = steps_of(segment); steps != 0) {
                const std::uint32_t move = move_of(segment);
                own.move = own.move != 0 ? own.move : move;
                (move == own.move ? own.volume : volumes[move - 1]) += static_cast<double>(steps) * per_step;
            }
        }
        return own;
    });
    for (const auto [move, volume] : firsts) {
        if (move != 0) {
            volumes[move - 1] += volume;
        }
    }
}

void ResultCollector::enter_touches(std::span<const SegmentRun> runs) {
    LargeArray<std::array<CollisionPoint, 4>> touches(runs.size() * warp_lanes);
    touches_.download_to(touches);
    for (std::size_t segment = 0; segment < touches.size(); ++segment) {
        for (std::size_t role = 0; role < touches[segment].size(); ++role) {
            if (const CollisionPoint touch = touches[segment][role]; touch.bits != 0) {
                move_results_.collisions.push_back({runs[segment / warp_lanes].move[segment % warp_lanes],
                                                    static_cast<Role>(role),
                                                    lattice_.to_world(touch.place().as<double>()),
                                                    touch.depth() * lattice_.step() + request_.tolerance});
            }
        }
    }
}

} // namespace dexcut
