// The off-screen framebuffer that every frame is rendered into.
#pragma once

#include <tafoni/core/bounds.h>

#include "viewer/gl.h"

#include <filesystem>

namespace tafoni::viewer {

/// Multisampled buffers of colour and depth, and one that describes water. The colour can be copied to the
/// window or saved as an image.
class RenderTarget {
public:
    /// `samples` is 0 for no multisampling. The driver may allow fewer.
    RenderTarget(Extent<int> pixels, int samples);

    [[nodiscard]] Extent<int> pixels() const { return pixels_; }
    [[nodiscard]] int samples() const { return samples_; }

    /// Binds and clears the target.
    void begin() const;
    /// Binds it again, as it is.
    void resume() const;
    /// Whether fragment shaders write the water's buffer as their second output. It is cleared when they
    /// begin.
    void write_water(bool is_written) const;
    /// Copies what has been drawn so far to textures, and leaves the target bound.
    void take_copy() const;
    /// Binds those to the samplers `scene_water`, `scene_depths` and `scene_colors`, on three units from
    /// `unit`.
    void bind_copy(gl::Program& program, int unit) const;
    /// Copies the image to the window's framebuffer, and leaves that bound.
    void show() const;
    /// The image, whose alpha holds only what blending left there.
    [[nodiscard]] Image read() const;
    /// Saves it to a file, without alpha.
    void write(const std::filesystem::path& path) const;

private:
    /// Resolves the samples, and leaves the result bound for reading.
    void resolve(GLbitfield buffers = GL_COLOR_BUFFER_BIT) const;
    /// Blits from the framebuffer that is bound for reading, and leaves `framebuffer` bound.
    void copy_to(GLuint framebuffer, GLbitfield buffers = GL_COLOR_BUFFER_BIT) const;

    Extent<int> pixels_;
    int samples_;
    gl::Renderbuffer color_;
    gl::Renderbuffer water_;
    gl::Renderbuffer depth_;
    gl::Framebuffer multisampled_;
    gl::Texture resolved_color_;
    gl::Texture resolved_water_;
    gl::Texture resolved_depth_;
    gl::Framebuffer resolved_;
};

}  // namespace tafoni::viewer
