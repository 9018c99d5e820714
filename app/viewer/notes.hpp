// The errors, warnings and assumptions that are true of the scene as it is now.
#pragma once

#include "app/viewer/checker.hpp"
#include "app/viewer/panes.hpp"

#include <string>
#include <vector>

namespace dexcut::app {

struct Note {
    enum class Kind : std::uint8_t { error, warning, assumption };

    Kind kind;
    std::string text;
    Origin origin{}; ///< The line of a program that it is about, if any.
    std::vector<Fix> fixes{};
    Selection selection{}; ///< The item whose properties can change it.
    std::optional<std::size_t> operation{};
};

/// Returns the notes with the gravest first. `checked` may be null.
std::vector<Note> notes_of(const Scene& scene, const Checked* checked);

/// Returns a note if the program or the path has been cut to its end, and has left the stock as it was.
std::optional<Note> note_of_miss(const Session& session);

} // namespace dexcut::app
