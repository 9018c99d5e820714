// Finds the rapids that run into material which the same program has added.
#include "verify/exact_collisions.hpp"

#include <algorithm>

namespace dexcut {
namespace {

/// Returns where the tip goes deepest into a bead that was laid before `before`.
std::optional<Penetration> deepest_in_beads(const CutTree& beads, const Sweep& rapid, SweepOrder before, double step) {
    constexpr double most_samples = 1e5;
    const auto samples = static_cast<int>(std::min(std::ceil(length(rapid.travel()) / step), most_samples));
    std::optional<Penetration> deepest;
    for (int i = 1; i <= samples; ++i) {
        CutSearch search{rapid.tip_at(1.0 * i / samples), before, collision_margin, Box::far};
        beads.search(search);
        if (-search.distance > (deepest ? deepest->depth : 2 * collision_margin)) {
            deepest = {search.point, -search.distance};
        }
    }
    return deepest;
}

} // namespace

// A nozzle travels at the height at which it has just laid a bead, so only a tip that goes lower than that collides.
// Each bead is therefore taken to hang below the tip that laid it.
std::vector<Collision> find_bead_collisions(const NumberedPath& path) {
    const Toolpath& toolpath = *path.toolpath;
    std::vector<Collision> found;
    for (const auto& [number, tool] : toolpath.magazine) {
        const Profiles profiles = tool.adds ? ToolProfiles(tool.shape).flutes : Profiles();
        if (profiles.empty()) {
            continue;
        }
        LargeArray<Sweep> beads;
        std::vector<std::pair<Sweep, SweepOrder>> low_rapids;
        double top = -Box::far;
        // A rapid starts inside the last bead, so the row of feeds that has just ended does not count.
        SweepOrder last_row = 0;
        std::vector<Sweep> sweeps;
        for (std::size_t move = 0; move < toolpath.stop; ++move) {
            const bool is_rapid = toolpath.is_rapid(move);
            last_row =
                !is_rapid && (move == 0 || toolpath.is_rapid(move - 1)) ? order_of(path.first_move + move) : last_row;
            sweeps.clear();
            append_sweeps(toolpath.path, move, path.first_move + move, sweeps);
            for (Sweep sweep : sweeps) {
                if (is_rapid && !sweep.rises() &&
                    (sweep.axis.z < 1 || std::min(sweep.from.z, sweep.to.z) < top - collision_margin)) {
                    low_rapids.emplace_back(sweep, last_row);
                } else if (!is_rapid && toolpath.path.tool(move) == number) {
                    top = std::max({top, sweep.from.z, sweep.to.z});
                    sweep.from = sweep.from - sweep.axis * profiles.back().high().v;
                    sweep.to = sweep.to - sweep.axis * profiles.back().high().v;
                    beads.push_back(sweep);
                }
            }
        }
        const CutTree tree(profiles, low_rapids.empty() ? LargeArray<Sweep>() : std::move(beads),
                           widened(toolpath.deposit, profiles.back().high().v));
        for (const auto& [rapid, before] : low_rapids) {
            if (const std::optional<Penetration> hit = deepest_in_beads(tree, rapid, before, tool.shape.width() / 4)) {
                found.push_back(exact_collision(rapid.order, Role::guard, *hit));
            }
        }
    }
    return found;
}

} // namespace dexcut
