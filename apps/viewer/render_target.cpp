#include "viewer/render_target.h"

#include <tafoni/io/write.h>

#include "core/fail.h"

#include <cassert>

namespace tafoni::viewer {
namespace {

/// OpenGL 3.3 guarantees this many samples per pixel.
constexpr int msaa_samples = 4;

}  // namespace

RenderTarget::RenderTarget(Extent<int> pixels) : pixels_(pixels) {
    assert(pixels.width > 0 && pixels.height > 0);
    const auto attach = [&](GLuint framebuffer, GLenum attachment, GLuint buffer, GLenum format,
                            int samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, pixels.width, pixels.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
        fail(ErrorKind::bad_output, "OpenGL cannot draw {} x {} pixels. Give a smaller --window.",
             pixels.width, pixels.height);
    };
    attach(multisampled_, GL_COLOR_ATTACHMENT0, color_, GL_RGBA8, msaa_samples);
    attach(multisampled_, GL_DEPTH_ATTACHMENT, depth_, GL_DEPTH_COMPONENT32F, msaa_samples);
    attach(resolved_, GL_COLOR_ATTACHMENT0, resolved_color_, GL_RGBA8, 0);
}

void RenderTarget::begin() const {
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
    glViewport(0, 0, pixels_.width, pixels_.height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void RenderTarget::copy_to(GLuint framebuffer) const {
    const auto [width, height] = pixels_;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void RenderTarget::resolve() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, multisampled_);
    copy_to(resolved_);
}

void RenderTarget::show() const {
    // Samples can only be resolved into their own format, which the window may not have.
    resolve();
    copy_to(0);
}

void RenderTarget::write(const std::filesystem::path& path) const {
    const auto [width, height] = pixels_;
    Image upside_down(width, height);
    resolve();
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
    // OpenGL's first row is the bottom one, so copy from the last row with a negative stride.
    RasterSource<Pixel> picture = raster_of(Image({&upside_down(0, height - 1), width, height, -width}));
    picture.has_alpha = false;  // Alpha holds only what blending left there.
    write_image(path, picture);
}

}  // namespace tafoni::viewer
