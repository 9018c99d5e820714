// Converts hand moves into a path that repeats them, and writes such a path to a file.
#pragma once

#include "app/viewer/hand/hand_moves.hpp"
#include "app/viewer/scene.hpp"

#include <span>
#include <string>

namespace dexcut::app {

enum class WhichMoves : std::uint8_t { recorded, all };

/// Returns a path that repeats the chosen moves, each with its own tool. It crosses the moves that are left out without
/// cutting, and is empty if there are no moves.
LoadedPath path_through(std::span<const HandMove> moves, WhichMoves which);

/// Writes a path, which must not be empty, so that it replays both on the set-up that the viewer was started with and
/// on the current one. The file names its tools if the stock has been moved, or if any cut uses another tool than the
/// one that the viewer was started with.
void write_recording(const std::string& file, const LoadedPath& path, const Scene& scene);

/// Throws InputError unless a recording may be written to `file` without asking. A recording may replace a CSV file, a
/// path file or an empty file, but no other.
void check_recording_file(const std::string& file);

/// Returns true if `path` is too empty to replace the contents of `file`. That is so if `path` has no cuts, and either
/// it has no moves, or the file has cuts or cannot be read as a path. Returns false for a missing or empty file.
bool is_too_empty_to_replace(const LoadedPath& path, const std::string& file);

} // namespace dexcut::app
