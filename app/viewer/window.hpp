// The GLFW window, its OpenGL context and its events.
//
// A frame makes no queries to the display server, because on X11 each query waits until the previous picture has
// arrived there.
#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct GLFWcursor;
struct GLFWwindow;

namespace dexcut::app {

/// Events keep their order and their own cursor position, so a drag loses nothing to a slow frame.
struct Event {
    enum class Kind : std::uint8_t { motion, button, scroll, key, character, hover, focus, drop };

    Kind kind = Kind::motion;
    int code = 0; ///< GLFW's button or key, a Unicode character, or 1 if hover or focus began and 0 if it ended.
    int scancode = 0;
    int action = 0; ///< GLFW_PRESS and so on.
    int modifiers = 0;
    glm::dvec2 cursor{0};
    glm::dvec2 scroll{0};
    std::string file;
};

/// Its members are indexed by GLFW's codes.
struct GamepadState {
    std::array<bool, 15> buttons{};
    std::array<float, 6> axes{};

    friend bool operator==(const GamepadState&, const GamepadState&) = default;
};

class Window {
  public:
    /// Opens a hidden window, and makes its context current. A width of 0 gives a size that suits the screen. Throws
    /// ResourceError.
    Window(int width, int height);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() = default;

    GLFWwindow* handle() const { return window_.get(); }
    /// Returns the names of the OpenGL renderer and version.
    static std::string graphics();
    static bool draws_in_software();

    /// Turns vertical sync on or off. It is on at first.
    static void pace_to_screen(bool on);

    void show() const;
    void set_title(const std::string& title);
    /// `shape` is one of GLFW's standard cursors.
    void set_cursor(int shape);
    bool closing() const;
    void set_closing(bool on) const;

    /// Returns the window's size in screen coordinates, in which the cursor is given. They may differ from pixels.
    glm::ivec2 size() const { return size_; }
    glm::ivec2 pixels() const { return pixels_; }
    /// Returns the desktop's scale factor for text and widgets, in screen coordinates.
    double content_scale() const;

    /// Returns the events since the last call. If `wait` is true, it first sleeps until there are some, a gamepad's
    /// state changes, or half a second has passed.
    std::vector<Event> events(bool wait);
    /// Returns the state of the first gamepad. It is empty if there is none, or while another window has the focus.
    std::optional<GamepadState> gamepad() const;
    void swap() const;

  private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    void listen();
    static Event& add(GLFWwindow* window, Event::Kind kind, int code);

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::vector<Event> events_;
    glm::ivec2 size_{1};
    glm::ivec2 pixels_{1};
    std::map<int, GLFWcursor*> cursors_; ///< GLFW frees these when it terminates.
    int cursor_shape_ = 0;
    glm::dvec2 cursor_{0};
    int modifiers_ = 0;
    bool has_focus_ = true;
    std::string title_;
};

} // namespace dexcut::app
