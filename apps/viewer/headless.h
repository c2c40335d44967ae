#pragma once

namespace tafoni::viewer {

/// An OpenGL context without a display, through EGL. It is current while it lives.
class HeadlessContext {
public:
    /// Throws an Error of kind `bad_output` if there is none to be had.
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* display_ = nullptr;
};

}  // namespace tafoni::viewer
