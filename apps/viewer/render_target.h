// The off-screen framebuffer that every frame is rendered into.
#pragma once

#include <tafoni/core/bounds.h>

#include "viewer/gl.h"

#include <filesystem>

namespace tafoni::viewer {

/// A multisampled colour and depth buffer, which can be copied to the window or saved as an image.
class RenderTarget {
public:
    explicit RenderTarget(Extent<int> pixels);

    [[nodiscard]] Extent<int> pixels() const { return pixels_; }

    /// Binds and clears the target.
    void begin() const;
    /// Copies the image to the window's framebuffer, and leaves that bound.
    void show() const;
    /// Saves the image to a file, without alpha.
    void write(const std::filesystem::path& path) const;

private:
    /// Resolves the samples, and leaves the result bound for reading.
    void resolve() const;
    /// Blits from the framebuffer that is bound for reading, and leaves `framebuffer` bound.
    void copy_to(GLuint framebuffer) const;

    Extent<int> pixels_;
    gl::Renderbuffer color_;
    gl::Renderbuffer depth_;
    gl::Framebuffer multisampled_;
    gl::Renderbuffer resolved_color_;
    gl::Framebuffer resolved_;
};

}  // namespace tafoni::viewer
