#include "verify/exact_scene.hpp"

#include <algorithm>
#include <utility>

namespace dexcut {
namespace {

bool turns(const NumberedPath& path) { return path.toolpath->path.is_lathe(); }

bool has_left_its_plane(const NumberedPath& path) { return turns(path) && !path.motion.is_identity(); }

/// A lathe's cuts are only known in one plane, which is of no use to a mill, nor once the part has been re-clamped.
std::vector<NumberedPath> comparable(std::vector<NumberedPath> paths) {
    std::erase_if(paths, has_left_its_plane);
    if (!std::ranges::all_of(paths, turns)) {
        std::erase_if(paths, turns);
    }
    return paths;
}

double above_flutes(const ToolProfiles& tool) {
    return tool.flutes.empty() ? 0 : tool.flutes.back().high().v + shank_gap;
}

Profiles envelope_of(const ToolShape& shape) {
    if (!shape.is_mesh()) {
        return {};
    }
    const double radius = radius_about_z(shape.solid->mesh());
    return profiles_of({{shape.solid->bounds().low.z, shape.solid->bounds().high.z, radius, radius}});
}

} // namespace

bool is_round(const Solid& solid) {
    constexpr double least_sides = 128;
    const Mesh& mesh = solid.mesh();
    return std::ranges::all_of(mesh.triangles, [&](const Face& face) {
        // The normal of a surface of revolution has no part along the circumference.
        const Double3 centre = mesh.vertices[face[0]] + mesh.vertices[face[1]] + mesh.vertices[face[2]];
        const Double3 area = mesh.area_vector(face);
        return std::abs(cross(centre, area).z) <=
               std::hypot(centre.x, centre.y) * length(area) * whole_turn / least_sides;
    });
}

ObstacleSurface::ObstacleSurface(const Obstacle& obstacle, std::span<const NumberedPath> paths)
    : solid_(obstacle.solid) {
    if (!std::ranges::all_of(paths, turns)) {
        still_ = std::make_unique<ContactTree>(obstacle.tree);
    }
    if (std::ranges::any_of(paths, turns)) {
        spun_ = std::make_unique<ContactTree>(std::make_shared<Bvh>(make_bvh(spun_section(solid_->mesh()))));
    }
}

TestedTool::TestedTool(const ToolShape& shape)
    : profiles(shape), flutes(profiles.flutes), shank(profiles.shank, above_flutes(profiles)),
      holder(profiles.holder, above_flutes(profiles)), envelope(envelope_of(shape)), enveloped(envelope) {}

ExactScene::ExactScene(const Solid& raw, bool is_raw, std::vector<NumberedPath> paths,
                       std::span<const Obstacle> fixtures, std::function<void()> poll)
    : paths_(std::move(paths)), stock_(raw, comparable(paths_)), poll_(std::move(poll)),
      knows_stock_(is_raw && comparable(paths_).size() == paths_.size()) {
    for (const Obstacle& fixture : fixtures) {
        fixtures_.emplace_back(fixture, std::span(paths_).last(std::min<std::size_t>(paths_.size(), 1)));
    }
    for (const NumberedPath& path : paths_) {
        for (const auto& [number, tool] : path.toolpath->magazine) {
            TestedTool& tested = tools_.try_emplace(&tool, tool.shape).first->second;
            if (tool.shape.is_mesh() && !fixtures.empty()) {
                tested.mesh = make_bvh(*tool.shape.solid);
            }
            is_complete_ = is_complete_ && !tool.adds;
        }
        knows_stock_ = knows_stock_ && !path.toolpath->has_mesh_tool();
        is_complete_ = is_complete_ && (!turns(path) || is_round(raw));
    }
    is_complete_ = is_complete_ && knows_stock_;
}

std::vector<NumberedPath> ExactScene::placed_paths() const {
    std::vector<NumberedPath> placed = paths_;
    std::erase_if(placed, has_left_its_plane);
    return placed;
}

void ExactScene::note(const MaterialSearch& search) const {
    steps_ += search.steps();
    if (search.gave_up()) {
        gave_up_ = true;
    }
}

void ExactScene::end_round() const {
    // This is about a minute of one core.
    constexpr std::size_t most_steps = 1'000'000'000;
    is_spent_ = steps_ > most_steps;
    if (poll_) {
        poll_();
    }
}

const TestedTool* ExactScene::tool_of(const Toolpath& toolpath, std::size_t move) const {
    const Mounted* tool = toolpath.tool_of(move);
    return tool != nullptr ? &tools_.at(tool) : nullptr;
}

void ExactScene::for_each_row(const NumberedPath& path, std::size_t first, std::size_t past,
                              const std::function<bool(std::size_t)>& wanted,
                              const std::function<void(const TestedTool&, std::span<const Sweep>)>& visit) const {
    const ProgramPath& moves = path.toolpath->path;
    std::vector<Sweep> sweeps;
    for (std::size_t move = first; move < past;) {
        const TestedTool* tool = tool_of(*path.toolpath, move);
        const int number = moves.tool(move);
        sweeps.clear();
        for (; move < past && moves.tool(move) == number; ++move) {
            if (tool != nullptr && wanted(move)) {
                path.append_sweeps(move, sweeps);
            }
        }
        if (!sweeps.empty()) {
            visit(*tool, sweeps);
        }
    }
}

} // namespace dexcut
