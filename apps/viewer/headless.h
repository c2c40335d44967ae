// Rendering without a window, for `--record`.
#pragma once

namespace tafoni::viewer {

/// An OpenGL context that shows nothing, and on Linux needs no display. It is current for as long as it
/// lives.
class HeadlessContext {
public:
    /// Throws an Error of kind `bad_output` if there is no suitable context.
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* handle_ = nullptr;  ///< An EGLDisplay, or a GLFWwindow.
};

}  // namespace tafoni::viewer
