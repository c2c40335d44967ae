#include "viewer/glfw_window.h"

#include "core/fail.h"
#include "viewer/gl.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

namespace tafoni::viewer {
namespace {

std::string last_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text ? text : "no reason is given";
}

}  // namespace

GLFWwindow* open_window(Extent<int> size, Visibility visibility) {
    if (!glfwInit()) {
        fail(ErrorKind::bad_output,
             "Cannot open a window ({}).\nRun it on a desktop, or give --record DIR, which needs no display.",
             last_glfw_error());
    }
    glfwWindowHint(GLFW_VISIBLE, visibility == Visibility::shown);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    if (GLFWwindow* window = glfwCreateWindow(size.width, size.height, "Tafoni", nullptr, nullptr))
        return window;
    const std::string reason = last_glfw_error();
    glfwTerminate();
    fail(ErrorKind::bad_output, "Cannot draw in a window ({}).\n{}", reason, gl::opengl_advice);
}

GlfwWindow::GlfwWindow(Extent<int> size)
    : window_(open_window(size, Visibility::shown)), input_(std::make_unique<WindowInput>(window_)) {
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

GlfwWindow::~GlfwWindow() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void GlfwWindow::hide() {
    glfwHideWindow(window_);
}

bool GlfwWindow::begin_frame(const std::stop_token& stop) {
    const auto is_over = [&] { return glfwWindowShouldClose(window_) || stop.stop_requested(); };
    glfwPollEvents();
    while (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) && !is_over()) glfwWaitEventsTimeout(0.1);
    if (is_over()) return false;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    return true;
}

void GlfwWindow::end_frame(const std::string& title) {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

Extent<int> GlfwWindow::pixels() const {
    Extent<int> size = {};
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

}  // namespace tafoni::viewer
