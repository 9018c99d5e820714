// Tells which tool is in the spindle: the program's tool at each of its moves, or else the tool that the user drags.
#pragma once

#include "job/machining.hpp"
#include "job/named_tool.hpp"

#include <memory>
#include <optional>
#include <utility>

namespace dexcut::app {

class Spindle {
  public:
    /// Sets the moves. Both are null if there are none, and `machining` is null for a path.
    void set_program(std::shared_ptr<const Toolpath> toolpath, std::shared_ptr<const Machining> machining) {
        toolpath_ = std::move(toolpath);
        machining_ = std::move(machining);
    }
    void set_hand_tool(const SharedTool& tool);

    /// Returns the tool at one of the program's moves. Without a program, `move` is ignored.
    const Mounted& tool_at(std::size_t move) const;
    /// Returns the same tool as `tool_at`, together with its spec. In a path it returns the tool that the user drags.
    const SharedTool& named_tool_at(std::size_t move);
    /// Returns the shape that a tool deposits when it adds material. The last result is cached.
    ToolShape deposit(const ToolShape& tool);

  private:
    /// Returns the number of the program's tool, or nothing if the user's own tool is in the spindle.
    std::optional<int> number_at(std::size_t move) const;

    std::shared_ptr<const Toolpath> toolpath_;
    std::shared_ptr<const Machining> machining_;
    Mounted hand_tool_;
    SharedTool named_hand_tool_;
    SharedTool named_program_tool_; ///< The program's tool that `named_tool_at` returned last.
    ToolShape depositing_;          ///< The tool that `deposit_` was made from.
    ToolShape deposit_;
};

} // namespace dexcut::app
