#include "toolpath/pose_moves.hpp"

#include "tools/deposit.hpp"

#include <algorithm>
#include <utility>

namespace dexcut {

PoseMoves::PoseMoves(std::size_t count, std::string file) {
    program_.files = {std::move(file)};
    program_.rotations = {Rotation{}};
    program_.moves.reserve(count);
}

std::uint32_t PoseMoves::index_of(const Rotation& rotation) {
    std::vector<Rotation>& rotations = program_.rotations;
    if (rotation == rotations.front()) {
        return 0;
    }
    if (rotation != rotations.back()) {
        rotations.push_back(rotation);
    }
    return static_cast<std::uint32_t>(rotations.size() - 1);
}

std::uint32_t PoseMoves::state_with(const Mounted& tool) {
    if (!program_.moves.empty() && tools_[program_.moves.back().state] == tool) {
        return program_.moves.back().state;
    }
    const auto index = static_cast<std::uint32_t>(std::ranges::find(tools_, tool) - tools_.begin());
    if (index == tools_.size()) {
        tools_.push_back(tool);
        program_.states.push_back({.tool = static_cast<int>(index)});
    }
    return index;
}

void PoseMoves::add(const Pose& from, const Waypoint& to, const Mounted& tool) {
    std::vector<nc::Move>& moves = program_.moves;
    if (moves.empty() || from != Pose{moves.back().to, program_.rotations[moves.back().rotation]}) {
        program_.starts.push_back({moves.size(), from.position, 0, 0, index_of(from.rotation)});
    }
    program_.seconds += to.seconds;
    moves.push_back({.to = to.pose.position,
                     .seconds = static_cast<float>(to.seconds),
                     .line = static_cast<std::uint32_t>(to.line),
                     .state = state_with(tool),
                     .rotation = index_of(to.pose.rotation),
                     .kind = to.cut ? nc::MoveKind::feed : nc::MoveKind::jump});
    if (to.cut && tool.adds) {
        deposit_.include(deposit_bounds(tool.shape, from, to.pose));
    }
}

Toolpath PoseMoves::finish() && {
    Toolpath toolpath{{std::make_shared<nc::Program>(std::move(program_)), {}}};
    toolpath.deposit = deposit_;
    for (int number = 0; std::cmp_less(number, tools_.size()); ++number) {
        toolpath.magazine[number] = tools_[number];
        toolpath.cutting_tools.push_back(number);
    }
    return toolpath;
}

} // namespace dexcut
