// Rendering without a window, for `--record`.
#pragma once

namespace tafoni::viewer {

/// An OpenGL context without a display, through EGL. It is current for as long as it lives.
class HeadlessContext {
public:
    /// Throws an Error of kind `bad_output` if EGL offers no suitable context.
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* display_ = nullptr;  ///< An EGLDisplay.
};

}  // namespace tafoni::viewer
