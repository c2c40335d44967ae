#include "viewer/render_target.h"

#include <tafoni/io/write.h>

#include "core/fail.h"

#include <array>
#include <cassert>

namespace tafoni::viewer {
namespace {

constexpr std::array<GLenum, 2> color_attachments = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
constexpr std::array<float, 4> no_water = {128.0F / 255, 128.0F / 255, 0, 0};  ///< As in water_buffer.glsl.

}  // namespace

RenderTarget::RenderTarget(Extent<int> pixels, int samples) : pixels_(pixels), samples_(samples) {
    const int width = pixels.width;
    const int height = pixels.height;
    assert(width > 0 && height > 0);
    const auto attach = [&](GLenum attachment, GLuint buffer, gl::Texture& copy, GLint format,
                            GLenum channels, GLenum type) {
        glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(samples, gl::driver_limit(GL_MAX_SAMPLES)),
                                         format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        copy = gl::make_texture(GL_TEXTURE_2D, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, channels, type, nullptr);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, copy, 0);
    };
    attach(GL_COLOR_ATTACHMENT0, color_, resolved_color_, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
    attach(GL_COLOR_ATTACHMENT1, water_, resolved_water_, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
    attach(GL_DEPTH_ATTACHMENT, depth_, resolved_depth_, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT);
    gl::turn_off_filtering(GL_TEXTURE_2D);
    for (const GLuint framebuffer : {GLuint{multisampled_}, GLuint{resolved_}}) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            fail(ErrorKind::bad_output, "OpenGL cannot draw {} x {} pixels. Give a smaller --window.", width,
                 height);
    }
}

void RenderTarget::resume() const {
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
    glViewport(0, 0, pixels_.width, pixels_.height);
}

void RenderTarget::write_water(bool is_written) const {
    resume();
    glDrawBuffers(is_written ? 2 : 1, color_attachments.data());
    if (is_written) glClearBufferfv(GL_COLOR, 1, no_water.data());
}

void RenderTarget::begin() const {
    resume();
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void RenderTarget::copy_to(GLuint framebuffer, GLbitfield buffers) const {
    const auto [width, height] = pixels_;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, buffers, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void RenderTarget::resolve(GLbitfield buffers) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, multisampled_);
    copy_to(resolved_, buffers);
}

void RenderTarget::take_copy() const {
    resolve(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    // A blit reads one colour buffer, and writes every one that is drawn to.
    constexpr std::array<GLenum, 2> only_water = {GL_NONE, GL_COLOR_ATTACHMENT1};
    glDrawBuffers(2, only_water.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, multisampled_);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    copy_to(resolved_);
    glDrawBuffers(1, color_attachments.data());
    resume();
    glReadBuffer(GL_COLOR_ATTACHMENT0);
}

void RenderTarget::bind_copy(gl::Program& program, int unit) const {
    program.bind("scene_water", unit, resolved_water_);
    program.bind("scene_depths", unit + 1, resolved_depth_);
    program.bind("scene_colors", unit + 2, resolved_color_);
}

void RenderTarget::show() const {
    // Samples can only be resolved into their own format, which the window may not have.
    resolve();
    copy_to(0);
}

Image RenderTarget::read() const {
    const auto [width, height] = pixels_;
    Image upside_down(width, height);
    resolve();
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
    // OpenGL's first row is the bottom one, so copy from the last row with a negative stride.
    return Image({&upside_down(0, height - 1), width, height, -width});
}

void RenderTarget::write(const std::filesystem::path& path) const {
    RasterSource<Pixel> picture = raster_of(read());
    picture.has_alpha = false;
    write_image(path, picture);
}

}  // namespace tafoni::viewer
