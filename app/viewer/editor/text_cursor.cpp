#include "app/viewer/editor/text_cursor.hpp"

#include "base/encoding.hpp"

#include <GLFW/glfw3.h>

namespace dexcut::app {
namespace {

TextPlace one_beside(const TextDocument& document, TextPlace place, bool forward) {
    const std::string_view line = document.lines()[place.line];
    if (place.column == (forward ? line.size() : 0)) {
        if (place == (forward ? document.end() : TextPlace{})) {
            return place;
        }
        return document.clamped(forward ? TextPlace{place.line + 1, 0} : TextPlace{place.line - 1, std::string::npos});
    }
    do {
        place.column = forward ? place.column + 1 : place.column - 1;
    } while (place.column > 0 && place.column < line.size() && continues_character(line[place.column]));
    return place;
}

/// With `by_word`, it goes on to where a word starts, or the line ends.
TextPlace beside(const TextDocument& document, TextPlace place, bool forward, bool by_word) {
    const auto is_within_word = [&] {
        const std::string_view line = document.lines()[place.line];
        return place.column > 0 && place.column < line.size() &&
               (is_blank(line[place.column]) || !is_blank(line[place.column - 1]));
    };
    do {
        place = one_beside(document, place, forward);
    } while (by_word && is_within_word());
    return place;
}

std::optional<TextPlace> destination(const TextDocument& document, const TextCursor& cursor, Shortcut key,
                                     std::size_t page) {
    const TextPlace place = cursor.place;
    const bool drops_selection = !key.shift && cursor.anchor != place;
    switch (key.key) {
    case GLFW_KEY_LEFT:
        return drops_selection ? cursor.first() : beside(document, place, false, key.control);
    case GLFW_KEY_RIGHT:
        return drops_selection ? cursor.past() : beside(document, place, true, key.control);
    case GLFW_KEY_UP:
    case GLFW_KEY_PAGE_UP:
        return document.clamped({place.line - std::min(place.line, key.key == GLFW_KEY_UP ? 1 : page), place.column});
    case GLFW_KEY_DOWN:
    case GLFW_KEY_PAGE_DOWN:
        return document.clamped({place.line + (key.key == GLFW_KEY_DOWN ? 1 : page), place.column});
    case GLFW_KEY_HOME:
        return TextPlace{key.control ? 0 : place.line, 0};
    case GLFW_KEY_END:
        return key.control ? document.end() : document.clamped({place.line, std::string::npos});
    default:
        return std::nullopt;
    }
}

} // namespace

bool TextCursor::press(TextDocument& document, Shortcut key, std::size_t page, const Clipboard& clipboard) {
    const int command = key.control ? key.key : 0;
    if (const std::optional<TextPlace> to = destination(document, *this, key, page)) {
        move_to(*to, key.shift);
    } else if (key.key == GLFW_KEY_BACKSPACE || key.key == GLFW_KEY_DELETE) {
        anchor = anchor != place ? anchor : beside(document, place, key.key == GLFW_KEY_DELETE, key.control);
        type(document, "");
    } else if (key.key == GLFW_KEY_ENTER || key.key == GLFW_KEY_TAB) {
        type(document, key.key == GLFW_KEY_ENTER ? "\n" : "\t");
    } else if (command == 'A') {
        *this = {document.end(), {}};
    } else if ((command == 'C' || command == 'X') && anchor != place) {
        clipboard.set(document.text_between(first(), past()));
        if (command == 'X') {
            type(document, "");
        }
    } else if (command == 'V') {
        type(document, decode_text_as(clipboard.get(), "UTF-8"));
    } else if (command == 'Z' || command == 'Y') {
        move_to((command == 'Y' || key.shift ? document.redo() : document.undo()).value_or(place));
    } else {
        return false;
    }
    return true;
}

} // namespace dexcut::app
