#include "app/viewer/keys.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace dexcut::app {
namespace {

/// GLFW names keys by their place on a US keyboard. This returns the Latin letter that is printed on one, or 0.
int letter_on(int key) {
    const char* name = key > GLFW_KEY_SPACE && key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : nullptr;
    const std::string_view printed = name != nullptr ? name : "";
    return printed.size() == 1 && is_capital(capital(printed[0])) ? capital(printed[0]) : 0;
}

bool has_latin_letters() {
    constexpr std::array home_row{GLFW_KEY_S, GLFW_KEY_D, GLFW_KEY_F, GLFW_KEY_G};
    return std::ranges::any_of(home_row, [](int key) { return letter_on(key) != 0; });
}

/// Jogs the tool if the key is an arrow key, Page Up or Page Down. Returns false for any other key.
bool jog(Workspace& workspace, int key, bool turn, bool lifted) {
    constexpr std::array<int, 6> keys{GLFW_KEY_LEFT, GLFW_KEY_RIGHT,     GLFW_KEY_DOWN,
                                      GLFW_KEY_UP,   GLFW_KEY_PAGE_DOWN, GLFW_KEY_PAGE_UP};
    for (int i = 0; i < 6; ++i) {
        if (key == keys[i]) {
            workspace.hand.jog(i / 2, i % 2 == 0 ? -1 : 1, turn, lifted);
            return true;
        }
    }
    return false;
}

} // namespace

Shortcut shortcut_of(const Event& event) {
    if (event.kind == Event::Kind::character) {
        const bool is_sign =
            event.code > ' ' && event.code < 127 && !is_capital(capital(static_cast<char>(event.code)));
        return {is_sign ? (event.code == '=' ? '+' : event.code) : 0};
    }
    if (event.kind != Event::Kind::key || event.action == GLFW_RELEASE ||
        (event.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) {
        return {};
    }
    const bool is_named = event.code == GLFW_KEY_SPACE || (event.code >= GLFW_KEY_ESCAPE && event.code < GLFW_KEY_KP_0);
    const bool is_letter_place = event.code >= GLFW_KEY_A && event.code <= GLFW_KEY_Z && !has_latin_letters();
    return {event.code == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER
                                            : (is_named || is_letter_place ? event.code : letter_on(event.code)),
            (event.modifiers & GLFW_MOD_CONTROL) != 0, (event.modifiers & GLFW_MOD_SHIFT) != 0};
}

void answer_by_key(Workspace& workspace, const Event& event) {
    const Shortcut pressed = event.action == GLFW_PRESS ? shortcut_of(event) : Shortcut{};
    // Discarding needs Ctrl+D, so that a single key that was meant for the 3D view cannot do it by accident.
    if (pressed == Shortcut{'D', true}) {
        workspace.answer(true);
    } else if (pressed.key == GLFW_KEY_ESCAPE) {
        workspace.answer(false);
    } else if (pressed.key == GLFW_KEY_ENTER) {
        workspace.save_first();
    }
}

void handle_key(Workspace& workspace, const Event& event) {
    Shortcut pressed = shortcut_of(event);
    if (pressed.key == 0 || jog(workspace, pressed.key, pressed.control, pressed.shift)) {
        return;
    }
    if (pressed.key == GLFW_KEY_ESCAPE && event.action == GLFW_PRESS) {
        workspace.escape();
    }
    pressed = pressed == Shortcut{'Z', true, true} ? Shortcut{'Y', true}
                                                   : (pressed == Shortcut{'H'} ? Shortcut{GLFW_KEY_F1} : pressed);
    pressed.shift = pressed.shift && pressed.control;
    const auto found = std::ranges::find(all_commands(), pressed, &Command::shortcut);
    if (found != all_commands().end() && found->can_run(workspace) && (found->repeats || event.action != GLFW_REPEAT)) {
        found->run(workspace);
    }
}

} // namespace dexcut::app
