#include "app/viewer/ui/gui.hpp"

#include "app/viewer/ui/fonts.hpp"
#include "app/viewer/ui/widgets.hpp"

#include <GLFW/glfw3.h>
#if __has_include(<imgui_impl_glfw.h>)
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#endif

#include <cmath>
#include <utility>

namespace dexcut::app {
namespace {

constexpr float font_size = 16;

} // namespace

Gui::Gui(Window& window, std::optional<double> scale) : window_(window), fixed_scale_(scale) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 18700
    // ImGui's own spreading of events over frames is off. They wait in `backlog_` instead, which keeps the window
    // drawing frames until they are handled.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::restyle(bool is_light) {
    const auto scale = static_cast<float>(fixed_scale_.value_or(window_.content_scale()));
    if (std::exchange(is_light_, is_light) == is_light && std::abs(scale - scale_) < 0.05F && !lacks_glyphs()) {
        return;
    }
    apply_theme(is_light, scale);
    build_fonts(font_size * scale);
#if IMGUI_VERSION_NUM < 19200
    if (scale_ != 0) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
#endif
    scale_ = scale;
}

/// Passes an event to ImGui. Returns false if a frame must be drawn before the next event. ImGui reads keys and buttons
/// once per frame, and would miss one that was pressed and released within a frame.
bool Gui::forward(const Event& event) const {
    GLFWwindow* window = window_.handle();
    switch (event.kind) {
    case Event::Kind::motion:
#if IMGUI_VERSION_NUM >= 18700
        ImGui_ImplGlfw_CursorPosCallback(window, event.cursor.x, event.cursor.y);
#else
        ImGui::GetIO().MousePos = {static_cast<float>(event.cursor.x), static_cast<float>(event.cursor.y)};
#endif
        return true;
    case Event::Kind::button:
#if IMGUI_VERSION_NUM >= 18700
        ImGui_ImplGlfw_MouseButtonCallback(window, event.code, event.action, event.modifiers);
#else
        if (event.code < ImGuiMouseButton_COUNT) {
            ImGui::GetIO().MouseDown[event.code] = event.action == GLFW_PRESS;
        }
#endif
        return false;
    case Event::Kind::scroll:
        ImGui_ImplGlfw_ScrollCallback(window, event.scroll.x, event.scroll.y);
        return true;
    case Event::Kind::key:
        ImGui_ImplGlfw_KeyCallback(window, event.code, event.scancode, event.action, event.modifiers);
#if IMGUI_VERSION_NUM >= 18900
        // ImGui's GLFW back end reads which modifier keys are down now, but the event may be older, so the event's own
        // modifiers are passed as well.
        ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, (event.modifiers & GLFW_MOD_CONTROL) != 0);
        ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, (event.modifiers & GLFW_MOD_SHIFT) != 0);
#endif
        return !ImGui::GetIO().WantTextInput || event.action == GLFW_REPEAT ||
               (event.code < GLFW_KEY_ESCAPE && (event.modifiers & GLFW_MOD_CONTROL) == 0);
    case Event::Kind::character:
        ImGui_ImplGlfw_CharCallback(window, static_cast<unsigned>(event.code));
        return true;
    case Event::Kind::hover:
        ImGui_ImplGlfw_CursorEnterCallback(window, event.code);
#if IMGUI_VERSION_NUM < 18700
        if (event.code == 0 && !ImGui::IsAnyMouseDown()) {
            ImGui::GetIO().MousePos = {-FLT_MAX, -FLT_MAX};
        }
#endif
        return true;
    case Event::Kind::focus:
        ImGui_ImplGlfw_WindowFocusCallback(window, event.code);
        return true;
    case Event::Kind::drop:
        return true;
    }
    return true;
}

void Gui::begin_frame(std::span<const Event> events, bool is_light) {
    backlog_.insert(backlog_.end(), events.begin(), events.end());
    for (bool more = true; more && !backlog_.empty(); backlog_.pop_front()) {
        more = forward(backlog_.front());
    }
    restyle(is_light);
    ImGui_ImplOpenGL3_NewFrame();
    // This replaces ImGui_ImplGlfw_NewFrame, which would ask the display server for all of these values.
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = window_.size();
    const glm::vec2 density = glm::vec2(window_.pixels()) / size;
    io.DisplaySize = {size.x, size.y};
    io.DisplayFramebufferScale = {density.x, density.y};
    io.DeltaTime = std::max(static_cast<float>(since_frame_.lap() / 1000), 1e-6F);
    const ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
    window_.set_cursor(cursor == ImGuiMouseCursor_TextInput  ? GLFW_IBEAM_CURSOR
                       : cursor == ImGuiMouseCursor_ResizeEW ? GLFW_HRESIZE_CURSOR
                       : cursor == ImGuiMouseCursor_ResizeNS ? GLFW_VRESIZE_CURSOR
                                                             : GLFW_ARROW_CURSOR);
    ImGui::NewFrame();
}

void Gui::draw() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace dexcut::app
