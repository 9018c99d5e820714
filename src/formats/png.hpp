// Writes pictures as PNG files.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace dexcut {

/// `pixels` holds `height` rows, starting with the top one. Each pixel has red in its lowest byte, and its alpha is not
/// written. Throws as an OutputFile does, and throws InputError for a picture with no pixels or more than 2^28 of them.
void write_png(const std::string& path, int width, int height, std::span<const std::uint32_t> pixels);

/// Returns the bytes that `write_png` would write. The size must be one that `write_png` accepts.
std::string encode_png(int width, int height, std::span<const std::uint32_t> pixels);

} // namespace dexcut
