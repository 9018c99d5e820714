#include "app/viewer/hand/obstacles.hpp"

#include "job/start.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dexcut::app {
namespace {

double volume_of(const std::vector<Touch>& touches) {
    return std::transform_reduce(touches.begin(), touches.end(), 0.0, std::plus(),
                                 [](const Touch& touch) { return touch.overlap.volume; });
}

} // namespace

std::uint64_t Obstacles::follow() {
    const Scene& scene = session_.scene();
    std::vector<Obstacle> wanted;
    for (const std::size_t index : scene.references().fixtures_of(scene.current)) {
        wanted.push_back({index, scene.references().fixtures[index].body.solid});
    }
    if (scene.target) {
        wanted.push_back({target_obstacle, scene.target->body.solid});
    }
    const auto is_same = [](const Obstacle& a, const Obstacle& b) {
        return a.number == b.number && a.solid == b.solid;
    };
    const bool has_new_stock = std::exchange(stock_, scene.stock().solid) != scene.stock().solid;
    if (has_new_stock || !std::ranges::equal(wanted, all_, is_same)) {
        all_ = std::move(wanted);
        ++version_;
    }
    // The pitch or the back end may have changed.
    if (std::exchange(simulation_, session_.simulation()).lock() != session_.simulation()) {
        for (Obstacle& obstacle : all_) {
            obstacle.rays.reset();
        }
    }
    return version_;
}

Simulation& Obstacles::rays_of(Obstacle& obstacle) const {
    if (const Simulation& stock = *session_.simulation(); !obstacle.rays) {
        const double pitch =
            obstacle.number == target_obstacle ? stock.lattice().pitch : fixture_pitch(*obstacle.solid, stock);
        obstacle.rays =
            std::make_shared<Simulation>(open_stream_like(stock.stream()), *obstacle.solid, Resolution{pitch, {}});
    }
    return *obstacle.rays;
}

std::vector<Touch> Obstacles::touches(ObstacleKinds kinds, const ToolShape& tool, const Pose& from, const Pose& to) {
    std::vector<Touch> found;
    for (Obstacle& obstacle : all_) {
        if (tool.insert || !(obstacle.number == target_obstacle ? kinds.target : kinds.fixtures)) {
            continue;
        }
        for (const ToolPart part : {ToolPart::flutes, ToolPart::shank, ToolPart::holder}) {
            if (const Overlap overlap = rays_of(obstacle).overlap(tool, part, from, to)) {
                found.push_back({obstacle.number, part, overlap});
            }
        }
    }
    return found;
}

GuardedMove Obstacles::guard(ObstacleKinds kinds, const ToolShape& tool, const Pose& from, const Pose& to) {
    follow();
    const auto touches_between = [&](double first, double last) {
        return touches(kinds, tool, interpolate(from, to, first), interpolate(from, to, last));
    };
    std::vector<Touch> nearest = touches_between(0, 1);
    if (nearest.empty()) {
        return {};
    }
    if (const std::vector<Touch> held = touches_between(0, 0); !held.empty()) {
        return volume_of(touches_between(1, 1)) < volume_of(held) ? GuardedMove{1, false}
                                                                  : GuardedMove{0, true, held.front().obstacle};
    }
    const double reach =
        std::max(farthest_from(session_.picture().bounds, {}), farthest_from(session_.bounds(), to.position));
    const double travel =
        length(to.position - from.position) + reach * turn_between(from.rotation, to.rotation).radians;
    const double quarter = session_.simulation()->lattice().pitch / 4 / travel;
    double clear = 0;
    double blocked = 1;
    // A tool that already rests on the obstacle is the usual case, so that is tried first.
    double middle = std::min(2 * quarter, 0.5);
    while (blocked - clear > quarter) {
        std::vector<Touch> found = touches_between(clear, middle);
        (found.empty() ? clear : blocked) = middle;
        nearest = found.empty() ? nearest : std::move(found);
        middle = (clear + blocked) / 2;
    }
    const double deeper = std::min(blocked + 4 * quarter, 1.0);
    const std::vector<Touch> pressed = touches_between(deeper, deeper);
    return {clear > 1.5 * quarter ? clear - quarter : 0, true, nearest.front().obstacle,
            pressed.empty() ? Double3{} : pressed.front().overlap.normal};
}

} // namespace dexcut::app
