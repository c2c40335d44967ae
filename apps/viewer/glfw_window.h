#pragma once

#include <tafoni/core/bounds.h>

#include "viewer/input.h"

#include <memory>
#include <stop_token>
#include <string>

namespace tafoni::viewer {

/// A window with OpenGL and Dear ImGui, both current while it lives.
class GlfwWindow {
public:
    /// Throws an Error of kind `bad_output` if there is no display, or no OpenGL on it.
    explicit GlfwWindow(Extent<int> size);
    ~GlfwWindow();
    GlfwWindow(const GlfwWindow&) = delete;
    GlfwWindow& operator=(const GlfwWindow&) = delete;

    /// Takes in events. False once the user has closed the window, or a stop is requested.
    bool begin_frame(const std::stop_token& stop);
    /// Draws the widgets over the picture, and shows it.
    void end_frame(const std::string& title);

    void hide();

    /// At least one each way.
    [[nodiscard]] Extent<int> pixels() const;
    Input& input() { return *input_; }

private:
    GLFWwindow* window_ = nullptr;
    std::unique_ptr<Input> input_;
    std::string title_;
};

}  // namespace tafoni::viewer
