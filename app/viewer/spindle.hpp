// Tells which tool is in the spindle: the program's tool at each of its moves, or else the tool that the user drags.
#pragma once

#include "job/job_moves.hpp"
#include "toolpath/moment.hpp"

#include <memory>
#include <optional>
#include <utility>

namespace dexcut::app {

class Spindle {
  public:
    /// `operation` is null if there are no moves.
    void set_program(const LoadedOperation* operation);
    void set_hand_tool(const SharedTool& tool);

    /// Returns the tool at a place in the program. Without a program, and at the end of a path, it is the user's own.
    const Mounted& tool_at(Place place) const;
    /// Returns the same tool as `tool_at`, together with its spec.
    const SharedTool& named_tool_at(Place place);
    /// Returns the shape that a tool deposits when it adds material. The last result is cached.
    ToolShape deposit(const ToolShape& tool);

  private:
    /// Returns the number of the program's tool, or nothing if the user's own tool is in the spindle.
    std::optional<int> number_at(Place place) const;

    std::shared_ptr<const Toolpath> toolpath_;
    std::shared_ptr<const Machining> machining_;
    std::vector<PathTool> path_tools_;
    Mounted hand_tool_;
    SharedTool named_hand_tool_;
    SharedTool named_program_tool_; ///< The program's tool that `named_tool_at` returned last.
    ToolShape depositing_;          ///< The tool that `deposit_` was made from.
    ToolShape deposit_;
};

} // namespace dexcut::app
