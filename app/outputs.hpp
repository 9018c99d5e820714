// The files that --out and the viewer's export write.
#pragma once

#include "app/options.hpp"
#include "app/scene.hpp"
#include "engine/simulation.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace dexcut::app {

enum class OutputKind : std::uint8_t { mesh, points, picture, stock };

struct WrittenFile {
    std::string file;
    const char* unit; ///< "triangles", "points", "pixels" or "ends".
    std::size_t count;
};

/// By its extension. Throws InputError, naming those that there are, for any other.
OutputKind output_kind(const std::string& file, bool one_field);

/// Throws what writing the files would throw for their names, so that it is known before the long work. An input is
/// never overwritten, except a saved stock by `run`.
void check_outputs(const Options& options, Warnings& warnings);

/// The largest error allowed in thinning, in millimetres.
double simplify_for(const OutputOptions& options, const Lattice& lattice);

/// Looks at the stock as the options say.
render::Camera camera_for(const LookOptions& look, const Lattice& lattice, render::Pixel size);
/// A section that was given with no side takes away the one toward the eye.
Style style_for(const LookOptions& look, const render::Camera& camera, const Lattice& lattice);

/// Of the camera's size. Points, which only OpenGL draws, show as the solid.
WrittenFile write_picture(const std::string& file, Simulation& simulation, const render::Camera& camera, Style style);

WrittenFile write_stock(const std::string& file, const SavedStock& stock);

/// Writes every file of `options.output`, with the picture that `camera` and `style` give. Saved stocks come
/// last, so that a run which fails has not replaced the one that it started from.
std::vector<WrittenFile> write_outputs(Simulation& simulation, const Options& options, const render::Camera& camera,
                                       const Style& style);

} // namespace dexcut::app
