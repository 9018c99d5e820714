#include "app/viewer/spindle.hpp"

#include "tools/deposit.hpp"

namespace dexcut::app {

void Spindle::set_program(const LoadedOperation* operation) {
    toolpath_ = operation != nullptr ? operation->toolpath : nullptr;
    machining_ = operation != nullptr ? operation->machining : nullptr;
    path_tools_ = operation != nullptr ? operation->path_tools : std::vector<PathTool>();
}

std::optional<int> Spindle::number_at(Place place) const {
    if (!toolpath_ || toolpath_->magazine.empty() || (!machining_ && place.moves == toolpath_->path.size())) {
        return std::nullopt;
    }
    const int number = toolpath_->path.size() > 0 ? toolpath_->path.tool(place.current()) : 0;
    return toolpath_->magazine.contains(number) ? number : toolpath_->magazine.begin()->first;
}

const Mounted& Spindle::tool_at(Place place) const {
    const std::optional<int> number = number_at(place);
    return number ? toolpath_->magazine.at(*number) : hand_tool_;
}

const SharedTool& Spindle::named_tool_at(Place place) {
    const std::optional<int> number = number_at(place);
    if (number && !machining_) {
        const PathTool* own = dexcut::tool_at(path_tools_, place.current());
        return (own != nullptr ? *own : path_tools_.front()).tool;
    }
    if (number && (!named_program_tool_ || named_program_tool_->shape != tool_at(place).shape)) {
        named_program_tool_ = name_tool(machining_->loaded.tools.at(*number).spec, tool_at(place).shape);
    }
    return number ? named_program_tool_ : named_hand_tool_;
}

void Spindle::set_hand_tool(const SharedTool& tool) {
    named_hand_tool_ = tool;
    hand_tool_ = {tool->shape};
}

ToolShape Spindle::deposit(const ToolShape& tool) {
    if (depositing_ != tool) {
        deposit_ = deposit_of(tool);
        depositing_ = tool;
    }
    return deposit_;
}

} // namespace dexcut::app
