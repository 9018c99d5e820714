// Applies the suffixes that only a mesh tool has: `,spin`, and the keys of a cutter's shank and holder (docs/tools.md).
#pragma once

#include "tools/tool_shape.hpp"

#include <string>

namespace dexcut::tooling {

/// Returns the tool that a placed mesh becomes. `suffixes` is empty or starts with a comma, and has `,spin` first if at
/// all. A spinning mesh that is solid along its axis, from the origin up, becomes a cutter. Throws InputError.
ToolShape mesh_tool(std::shared_ptr<const Solid> solid, std::string_view suffixes);

} // namespace dexcut::tooling
