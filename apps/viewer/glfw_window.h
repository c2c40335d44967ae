// The interactive viewer's window, through GLFW.
#pragma once

#include <tafoni/core/bounds.h>

#include "viewer/input.h"

#include <memory>
#include <stop_token>
#include <string>

namespace tafoni::viewer {

enum class Visibility { shown, hidden };

/// Starts GLFW, and opens a window with OpenGL 3.3. `glfwTerminate` closes it.
GLFWwindow* open_window(Extent<int> size, Visibility visibility);

/// A window with an OpenGL context and a Dear ImGui context, both current while the window lives.
class GlfwWindow {
public:
    /// Throws an Error of kind `bad_output` if there is no display, or the display has no OpenGL.
    explicit GlfwWindow(Extent<int> size);
    ~GlfwWindow();
    GlfwWindow(const GlfwWindow&) = delete;
    GlfwWindow& operator=(const GlfwWindow&) = delete;

    /// Processes events. Returns false once the user has closed the window, or a stop is requested.
    bool begin_frame(const std::stop_token& stop);
    /// Draws the widgets over the image, and swaps buffers.
    void end_frame(const std::string& title);

    void hide();

    /// The framebuffer's size, at least 1 x 1.
    [[nodiscard]] Extent<int> pixels() const;
    WindowInput& input() { return *input_; }

private:
    GLFWwindow* window_ = nullptr;
    std::unique_ptr<WindowInput> input_;
    std::string title_;  ///< The title last set, so that it is set again only when it changes.
};

}  // namespace tafoni::viewer
