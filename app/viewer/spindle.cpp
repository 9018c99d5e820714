#include "app/viewer/spindle.hpp"

#include "tools/deposit.hpp"

namespace dexcut::app {

std::optional<int> Spindle::number_at(std::size_t move) const {
    if (!toolpath_ || toolpath_->magazine.empty()) {
        return std::nullopt;
    }
    const int number = toolpath_->path.size() > 0 ? toolpath_->path.tool(move) : 0;
    return toolpath_->magazine.contains(number) ? number : toolpath_->magazine.begin()->first;
}

const Mounted& Spindle::tool_at(std::size_t move) const {
    const std::optional<int> number = number_at(move);
    return number ? toolpath_->magazine.at(*number) : hand_tool_;
}

const SharedTool& Spindle::named_tool_at(std::size_t move) {
    const std::optional<int> number = machining_ ? number_at(move) : std::nullopt;
    if (number && (!named_program_tool_ || named_program_tool_->shape != tool_at(move).shape)) {
        named_program_tool_ = name_tool(machining_->loaded.tools.at(*number).spec, tool_at(move).shape);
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
