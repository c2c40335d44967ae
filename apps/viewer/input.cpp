#include "viewer/input.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <array>

namespace tafoni::viewer {
namespace {

/// How fast the camera turns: by dragging the mouse, and with the arrow keys.
constexpr double radians_per_pixel = 0.003;
constexpr double radians_per_second = 1.2;
constexpr double shift_speed_factor = 5;

struct Shortcut {
    int key;
    ViewerAction action;
    bool with_control = false;
};

constexpr std::array<Shortcut, 16> shortcuts = {{{GLFW_KEY_SPACE, ViewerAction::autopilot},
                                                 {GLFW_KEY_G, ViewerAction::walk},
                                                 {GLFW_KEY_O, ViewerAction::orbit},
                                                 {GLFW_KEY_R, ViewerAction::restart},
                                                 {GLFW_KEY_N, ViewerAction::new_seed},
                                                 {GLFW_KEY_F, ViewerAction::wireframe},
                                                 {GLFW_KEY_L, ViewerAction::level_colors},
                                                 {GLFW_KEY_H, ViewerAction::panel},
                                                 {GLFW_KEY_P, ViewerAction::screenshot},
                                                 {GLFW_KEY_S, ViewerAction::save, true},
                                                 {GLFW_KEY_Z, ViewerAction::undo, true},
                                                 {GLFW_KEY_Y, ViewerAction::redo, true},
                                                 {GLFW_KEY_DELETE, ViewerAction::delete_landmark},
                                                 {GLFW_KEY_BACKSPACE, ViewerAction::delete_landmark},
                                                 {GLFW_KEY_ESCAPE, ViewerAction::cancel},
                                                 {GLFW_KEY_Q, ViewerAction::quit, true}}};

}  // namespace

WindowInput::WindowInput(GLFWwindow* window) : window_(window) {
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* source, int key, int /*scancode*/, int event, int modifiers) {
        if (event == GLFW_PRESS)
            static_cast<WindowInput*>(glfwGetWindowUserPointer(source))->press(key, modifiers);
    });
}

void WindowInput::press(int key, int modifiers) {
    const bool with_control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
    // A text box has an undo of its own.
    if ((!with_control || key == GLFW_KEY_Z || key == GLFW_KEY_Y) && ImGui::GetIO().WantTextInput) return;
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_6 && !with_control)
        actions_.push_back(
            static_cast<ViewerAction>(static_cast<int>(ViewerAction::add_landmark) + key - GLFW_KEY_1));
    for (const Shortcut& shortcut : shortcuts) {
        if (shortcut.key == key && shortcut.with_control == with_control) actions_.push_back(shortcut.action);
    }
}

CameraControls WindowInput::take_controls(double seconds, bool may_drag) {
    const ImGuiIO& io = ImGui::GetIO();
    CameraControls controls;
    if (!io.WantTextInput && !io.KeyCtrl && !io.KeySuper) {
        const auto axis = [&](int less, int more) {
            return glfwGetKey(window_, more) - glfwGetKey(window_, less);
        };
        controls.move = glm::dvec3(axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E),
                                   axis(GLFW_KEY_S, GLFW_KEY_W)) *
                        (io.KeyShift ? shift_speed_factor : 1);
        controls.turn = glm::dvec2(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP)) *
                        (radians_per_second * seconds);
    }
    const glm::dvec2 before = cursor_;
    glfwGetCursorPos(window_, &cursor_.x, &cursor_.y);
    const bool is_held = may_drag && !io.WantCaptureMouse && (io.MouseDown[0] || io.MouseDown[1]);
    // Turn only if a button was held in the last frame too.
    if (std::exchange(is_dragging_, is_held) && is_held)
        controls.turn += (cursor_ - before) * glm::dvec2(radians_per_pixel, -radians_per_pixel);
    if (!io.WantCaptureMouse) controls.wheel = io.MouseWheel;
    return controls;
}

}  // namespace tafoni::viewer
