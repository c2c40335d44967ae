// Windows and macOS have no EGL, so there the context is that of a window which is never shown.
#include "viewer/glfw_window.h"
#include "viewer/headless.h"

#include <GLFW/glfw3.h>

namespace tafoni::viewer {

HeadlessContext::HeadlessContext() : handle_(open_window({1, 1}, Visibility::hidden)) {
    glfwMakeContextCurrent(static_cast<GLFWwindow*>(handle_));
}

HeadlessContext::~HeadlessContext() {
    glfwTerminate();
}

}  // namespace tafoni::viewer
