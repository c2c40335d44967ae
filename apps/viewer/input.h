#pragma once

#include "viewer/pose.h"

#include <vector>

struct GLFWwindow;

namespace tafoni::viewer {

enum class Action { autopilot, restart, new_seed, wireframe, level_colors, panel, save, screenshot, quit };

/// The keyboard and the mouse, where the panel does not take them.
class Input {
public:
    /// It must come before Dear ImGui's backend, which passes events on to it.
    explicit Input(GLFWwindow* window);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    /// Both give what has happened since they were last called.
    Controls take_controls(double seconds);
    std::vector<Action> take_actions() { return std::exchange(actions_, {}); }

private:
    void press(int key, int modifiers);

    GLFWwindow* window_;
    std::vector<Action> actions_;
    glm::dvec2 cursor_ = {0, 0};
    bool is_dragging_ = false;
};

}  // namespace tafoni::viewer
