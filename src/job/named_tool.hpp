// A tool together with the spec that names it, so that a recording can say which tool made each move.
#pragma once

#include "tools/tool_shape.hpp"

#include <map>
#include <memory>
#include <string>
#include <utility>

namespace dexcut {

struct NamedTool {
    std::string spec; ///< The text from which a ToolSpec gives `shape`.
    ToolShape shape;
};

using SharedTool = std::shared_ptr<const NamedTool>;

inline SharedTool name_tool(std::string spec, ToolShape shape) {
    return std::make_shared<NamedTool>(NamedTool{std::move(spec), std::move(shape)});
}

/// Splits the suffix `,scale=K` off a cutter's text, and returns K, or 1 if there is none. Throws InputError.
double take_cutter_scale(std::string& spec);

/// Returns the spec of the tool that is `factor` times as large.
std::string scaled_spec(std::string spec, double factor);

/// Returns a copy of a cutter or a mesh tool, scaled by `factor` about its tip.
ToolShape scaled(const ToolShape& tool, double factor);

/// Scales tools and their specs. It caches the result for each pair of tool and factor.
class ToolScaler {
  public:
    SharedTool operator()(const SharedTool& tool, double factor);

  private:
    std::map<std::pair<SharedTool, double>, SharedTool> scaled_;
};

} // namespace dexcut
