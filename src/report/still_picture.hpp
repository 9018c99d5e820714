// Renders a still picture of the stock, with the camera and the style that its settings describe.
#pragma once

#include "dexcut/results.hpp"
#include "picture/camera.hpp"
#include "picture/stock_renderer.hpp"
#include "report/tool_overlay.hpp"
#include "simulation/simulation.hpp"

#include <cstdint>
#include <vector>

namespace dexcut {

/// Returns the stock's box, enlarged to include each of the style's fixtures that keeps its diagonal under twice the
/// stock's. A larger fixture would make the stock too small in the picture.
Box with_fixtures(const Box& stock, const Style& style);

/// Returns a camera that frames the stock and the fixtures of `shown`, as the settings say.
Camera camera_for(const PictureSettings& look, const Lattice& lattice, Pixel size,
                  const MachineFrame& machine_frame = {}, const Style& shown = {});
/// Returns the style that the settings describe. Unless it is flipped, a section removes the side toward the eye.
Style style_for(const PictureSettings& look, const Camera& camera, const Lattice& lattice);

/// Returns the style with the surface that polished metal reflects, which is built if it is needed and missing.
Style with_mirrored_surface(Simulation& simulation, Style style);

/// Returns the picture's pixels in rows from the top, at the camera's size. Only OpenGL draws points, so a style that
/// asks for them gets the solid.
std::vector<std::uint32_t> take_picture(Simulation& simulation, const Camera& camera, Style style);
/// Does the same with the caller's renderer, which keeps the surface from one picture to the next. It draws
/// `tool` too, unless that is null.
std::vector<std::uint32_t> take_picture(Simulation& simulation, StockRenderer& renderer, const Camera& camera,
                                        Style style, const PosedTool* tool = nullptr);

} // namespace dexcut
