// Turns keyboard and mouse events into camera controls and shortcuts.
#pragma once

#include "viewer/camera.h"

#include <vector>

struct GLFWwindow;

namespace tafoni::viewer {

/// A command from a keyboard shortcut, or from a button of the panel (the Dear ImGui controls). `autopilot`,
/// `walk`, `orbit`, `wireframe`, `level_colors` (colouring by level of detail) and `panel` are toggles.
enum class ViewerAction {
    autopilot,
    walk,
    orbit,
    restart,
    new_seed,
    wireframe,
    level_colors,
    panel,
    save,
    screenshot,
    undo,
    redo,
    delete_landmark,
    cancel,
    quit,
    /// The first of six, in the order of `LandmarkKind`.
    add_landmark
};

/// Reads the keyboard and the mouse, except while the panel captures them.
class WindowInput {
public:
    /// Construct this before Dear ImGui's GLFW backend, which chains to the key callback installed here.
    explicit WindowInput(GLFWwindow* window);
    WindowInput(const WindowInput&) = delete;
    WindowInput& operator=(const WindowInput&) = delete;

    /// `take_controls` and `take_actions` each return the input since their last call. `seconds` is the
    /// frame's duration. A drag turns the camera only if `may_drag`.
    CameraControls take_controls(double seconds, bool may_drag);
    std::vector<ViewerAction> take_actions() { return std::exchange(actions_, {}); }

private:
    void press(int key, int modifiers);

    GLFWwindow* window_;
    std::vector<ViewerAction> actions_;
    glm::dvec2 cursor_ = {0, 0};  ///< In screen coordinates, at the last `take_controls`.
    bool is_dragging_ = false;
};

}  // namespace tafoni::viewer
