#include "app/viewer/window.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <utility>

namespace dexcut::app {
namespace {

std::string last_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

glm::ivec2 default_size() {
    glm::ivec2 size{1600, 960};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        float scale = 1;
        glm::ivec2 work_area{0};
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &work_area.x, &work_area.y);
        for (int axis = 0; axis < 2; ++axis) {
            size[axis] = std::max(
                std::min(static_cast<int>(static_cast<float>(size[axis]) * scale), work_area[axis] * 9 / 10), 320);
        }
    }
    return size;
}

/// Returns the modifiers as they are after a key event. On X11, the event of a modifier key itself carries the state
/// from before that key changed.
int modifiers_after(int key, int action, int modifiers) {
    const bool shift = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT;
    const bool control = key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL;
    const int bit = (shift ? GLFW_MOD_SHIFT : 0) | (control ? GLFW_MOD_CONTROL : 0);
    return action == GLFW_RELEASE ? modifiers & ~bit : modifiers | bit;
}

} // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) {
        throw ResourceError(fmt::format("there is no display ({}); 'dexcut run' needs none", last_error()));
    }
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(int width, int height) : window_(nullptr, glfwDestroyWindow) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    // Without this hint, a reset of the GPU would not be reported. A driver that cannot report resets ignores it.
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    // The desktop uses this class name to match the window to dexcut.desktop.
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "dexcut");
    const glm::ivec2 size = width > 0 ? glm::ivec2(width, height) : default_size();
    window_.reset(glfwCreateWindow(size.x, size.y, "dexcut", nullptr, nullptr));
    if (!window_) {
        throw ResourceError(fmt::format("the viewer needs OpenGL 3.3 ({}); 'dexcut run' needs none", last_error()));
    }
    glfwMakeContextCurrent(handle());
    if (gladLoadGL(glfwGetProcAddress) == 0) {
        throw ResourceError("the OpenGL functions could not be loaded");
    }
    pace_to_screen(true);
    listen();
}

void Window::pace_to_screen(bool on) { glfwSwapInterval(on ? 1 : 0); }

std::string Window::graphics() { return gl_string(GL_RENDERER) + ", " + gl_string(GL_VERSION); }

bool Window::draws_in_software() {
    const std::string renderer = lower_case(gl_string(GL_RENDERER));
    return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe") ||
           renderer.find("software") != std::string::npos;
}

void Window::show() const { glfwShowWindow(handle()); }

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        glfwSetWindowTitle(handle(), title.c_str());
    }
}

bool Window::closing() const { return glfwWindowShouldClose(handle()) != 0; }
void Window::set_closing(bool on) const { glfwSetWindowShouldClose(handle(), on ? GLFW_TRUE : GLFW_FALSE); }
void Window::swap() const { glfwSwapBuffers(handle()); }

void Window::set_cursor(int shape) {
    if (std::exchange(cursor_shape_, shape) != shape) {
        GLFWcursor*& cursor = cursors_[shape];
        cursor = cursor != nullptr || shape == GLFW_ARROW_CURSOR ? cursor : glfwCreateStandardCursor(shape);
        glfwSetCursor(handle(), cursor);
    }
}

double Window::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return static_cast<double>(scale) * size().x / pixels().x;
}

std::vector<Event> Window::events(bool wait) {
    constexpr int looks_at_gamepad = 25;
    // A gamepad sends no events.
    if (const std::optional<GamepadState> before = wait ? gamepad() : std::nullopt) {
        for (int look = 0; look < looks_at_gamepad && events_.empty() && !closing() && gamepad() == before; ++look) {
            glfwWaitEventsTimeout(0.5 / looks_at_gamepad);
        }
    } else if (wait) {
        glfwWaitEventsTimeout(0.5);
    } else {
        glfwPollEvents();
    }
    return std::exchange(events_, {});
}

std::optional<GamepadState> Window::gamepad() const {
    for (int joystick = GLFW_JOYSTICK_1; has_focus_ && joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        if (GLFWgamepadstate read{}; glfwGetGamepadState(joystick, &read) == GLFW_TRUE) {
            GamepadState state;
            std::ranges::copy(read.buttons, state.buttons.begin());
            std::ranges::copy(read.axes, state.axes.begin());
            return state;
        }
    }
    return std::nullopt;
}

Event& Window::add(GLFWwindow* window, Event::Kind kind, int code) {
    Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    Event& event = self.events_.emplace_back();
    event.kind = kind;
    event.code = code;
    event.cursor = self.cursor_;
    event.modifiers = self.modifiers_;
    return event;
}

void Window::listen() {
    using Kind = Event::Kind;
    static constexpr auto self = [](GLFWwindow* window) {
        return static_cast<Window*>(glfwGetWindowUserPointer(window));
    };
    glfwSetWindowUserPointer(handle(), this);
    glfwGetWindowSize(handle(), &size_.x, &size_.y);
    glfwGetFramebufferSize(handle(), &pixels_.x, &pixels_.y);
    glfwSetWindowSizeCallback(handle(), [](GLFWwindow* window, int x, int y) {
        self(window)->size_ = {std::max(x, 1), std::max(y, 1)};
    });
    glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int x, int y) {
        self(window)->pixels_ = {std::max(x, 1), std::max(y, 1)};
    });
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
        self(window)->cursor_ = {x, y};
        add(window, Kind::motion, 0);
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int modifiers) {
        self(window)->modifiers_ = modifiers;
        add(window, Kind::button, button).action = action;
    });
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        self(window)->modifiers_ = modifiers_after(key, action, modifiers);
        Event& event = add(window, Kind::key, key);
        event.scancode = scancode;
        event.action = action;
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double x, double y) {
        add(window, Kind::scroll, 0).scroll = {x, y};
    });
    glfwSetCharCallback(
        handle(), [](GLFWwindow* window, unsigned code) { add(window, Kind::character, static_cast<int>(code)); });
    glfwSetCursorEnterCallback(handle(), [](GLFWwindow* window, int entered) { add(window, Kind::hover, entered); });
    glfwSetWindowFocusCallback(handle(), [](GLFWwindow* window, int focused) {
        self(window)->has_focus_ = focused != 0;
        add(window, Kind::focus, focused);
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        for (int i = 0; i < count; ++i) {
            add(window, Kind::drop, 0).file = paths[i];
        }
    });
}

} // namespace dexcut::app
