// What the window's panes show.
#pragma once

#include "app/viewer/job_edits.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace dexcut::app {

/// The item of the job tree whose properties are shown. An operation or a tool is one of the operation that is shown.
struct Selection {
    enum class Kind : std::uint8_t { job, stock, design, hand, view, measure, operation, tool, fixture };

    Kind kind = Kind::hand;
    int tool = 0;
    FixtureId fixture{};

    friend bool operator==(const Selection&, const Selection&) = default;
};

enum class Tab : std::uint8_t { welcome, program, notes, checks, tools, tuning };

struct Panes {
    Selection selection;
    Tab tab = Tab::welcome;

    // The editor takes these requests and clears them.
    std::optional<Origin> wanted_line{};
    enum class EditorRequest : std::uint8_t { find, go_to_line, breakpoint, run_to_cursor, edit };
    std::optional<EditorRequest> editor_request{};
};

} // namespace dexcut::app
