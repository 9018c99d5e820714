// Reads and places a saved stock, so that it can be the stock of the next operation.
#pragma once

#include "dexcut/setup.hpp"
#include "job/shapes.hpp"
#include "stock/saved_stock.hpp"

#include <memory>
#include <string>

namespace dexcut {

std::shared_ptr<const SavedStock> read_saved(const std::string& file);

/// Places a saved stock. Throws InputError if the placement scales it.
Body place_saved(std::shared_ptr<const SavedStock> saved, const ShapeSpec& spec);

/// Throws InputError if the options ask for a different pitch or different fields than the stock has.
void check_saved_grid(const SavedStock& saved, const GridSettings& options);

} // namespace dexcut
