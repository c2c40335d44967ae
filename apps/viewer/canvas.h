#pragma once

#include <tafoni/core/bounds.h>

#include "viewer/gl.h"

#include <filesystem>

namespace tafoni::viewer {

/// An antialiased picture to draw in, which no window needs to show.
class Canvas {
public:
    explicit Canvas(Extent<int> pixels);

    [[nodiscard]] Extent<int> pixels() const { return pixels_; }

    /// Clears it, and sends drawing to it.
    void begin() const;
    /// Copies it to the window, and sends drawing there.
    void show() const;
    void write(const std::filesystem::path& path) const;

private:
    /// Leaves the finished picture bound for reading.
    void resolve() const;
    void copy_to(GLuint framebuffer) const;

    Extent<int> pixels_;
    gl::Renderbuffer color_;
    gl::Renderbuffer depth_;
    gl::Framebuffer sampled_;
    gl::Renderbuffer resolved_color_;
    gl::Framebuffer resolved_;
};

}  // namespace tafoni::viewer
