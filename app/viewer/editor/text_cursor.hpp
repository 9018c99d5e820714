// The cursor and the selection in a document, and what the keys do to them.
#pragma once

#include "app/viewer/commands.hpp"
#include "app/viewer/text_document.hpp"

#include <functional>

namespace dexcut::app {

struct Clipboard {
    std::function<std::string()> get;
    std::function<void(const std::string&)> set;
};

struct TextCursor {
    TextPlace place;
    TextPlace anchor; ///< The other end of the selection, which is `place` if nothing is selected.

    TextPlace first() const { return std::min(place, anchor); }
    TextPlace past() const { return std::max(place, anchor); }
    void move_to(TextPlace to, bool selects = false) { *this = {to, selects ? anchor : to}; }

    /// Puts the text in the place of the selection.
    void type(TextDocument& document, std::string_view text) { move_to(document.replace(first(), past(), text)); }
    /// Does what the key does in any editor. `page` is the number of lines that are shown. Returns false for another
    /// key.
    bool press(TextDocument& document, Shortcut key, std::size_t page, const Clipboard& clipboard);
};

} // namespace dexcut::app
