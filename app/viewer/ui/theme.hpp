// The colours and the sizes of the panels, in a dark and a light theme.
#pragma once

#include <imgui.h>

#include <array>

namespace dexcut::app {

/// `apply_theme` sets these.
namespace colour {
inline ImU32 accent = 0;
inline ImU32 chosen = 0; ///< The background of a control that is on.
inline ImU32 faint = 0;
inline ImU32 good = 0;
inline ImU32 bad = 0;
inline ImU32 bar = 0; ///< The background of the bars at the window's edges.
inline ImU32 plot = 0;
inline ImU32 m_code = 0;
inline std::array<ImU32, 3> axes{};
} // namespace colour

/// The scene is dark in both themes.
namespace scene_colour {
constexpr ImU32 faint = IM_COL32(146, 154, 166, 255);
constexpr ImU32 highlight = IM_COL32(255, 235, 130, 255);
constexpr std::array<ImU32, 3> axes{IM_COL32(240, 90, 85, 255), IM_COL32(115, 210, 95, 255),
                                    IM_COL32(90, 155, 255, 255)};
} // namespace scene_colour

constexpr ImU32 with_alpha(ImU32 tint, unsigned alpha) { return (tint & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT; }

/// Sets ImGui's style and the colours above.
void apply_theme(bool is_light, float scale);

} // namespace dexcut::app
