// Loads the shapes of stocks, fixtures and targets.
#pragma once

#include "base/error.hpp"
#include "formats/shape_spec.hpp"
#include "stock/saved_stock.hpp"

#include <memory>

namespace dexcut {

/// A shape that has been read, placed and repaired.
struct Body {
    ShapeSpec spec;
    std::shared_ptr<const Solid> solid;
    /// The saved stock, if the body is one. `solid` is then only its bounding box.
    std::shared_ptr<const SavedStock> saved;
    std::size_t bodies = 0; ///< How many bodies of a STEP or 3MF file a fixture or a target consists of.
    Warnings warnings{};    ///< What was repaired, or looks wrong.

    /// Returns the body as it lies once the part has been re-clamped. It keeps the spec that it was given by.
    Body moved(const RigidMotion& motion) const;
};

/// Places and repairs `mesh`. It adds a warning for each repair, and one if the size is implausible.
Body make_shape(Mesh mesh, const ShapeSpec& spec, Warnings& warnings);
Body load_shape(const Shape& shape, Warnings& warnings);

/// The origin of a stock or a tool that was guessed from a program's moves.
constexpr const char* guessed_origin = "guessed";

struct LoadedStock {
    Shape shape;
    Body body;
    // The mesh or the saved stock before it was placed. It is kept only on request, so that the placement can change
    // later.
    std::shared_ptr<const Mesh> source_mesh;
    std::shared_ptr<const SavedStock> source_stock;

    bool is_guessed() const { return shape.origin == guessed_origin; }
    /// Returns the `.dexcut` file that the stock was read from, or an empty string.
    std::string saved_file() const { return body.saved ? std::get<ShapeFile>(shape.geometry).path : ""; }
};

/// Loads a stock, which may be a saved one. If `earlier` has the same geometry and has kept its source, no file is
/// read.
LoadedStock load_stock(const Shape& shape, Warnings& warnings, bool keeps_source = false,
                       const LoadedStock* earlier = nullptr);

} // namespace dexcut
