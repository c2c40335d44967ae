#include "viewer/canvas.h"

#include <tafoni/io/write.h>

#include "core/fail.h"

namespace tafoni::viewer {
namespace {

/// OpenGL 3.3 promises this many.
constexpr int samples = 4;

}  // namespace

Canvas::Canvas(Extent<int> pixels) : pixels_(pixels) {
    const auto attach = [&](GLuint framebuffer, GLenum attachment, GLuint buffer, GLenum format, int count) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, count, format, pixels.width, pixels.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
        fail(ErrorKind::bad_output, "OpenGL cannot draw {} x {} pixels. Give a smaller --window.",
             pixels.width, pixels.height);
    };
    attach(sampled_, GL_COLOR_ATTACHMENT0, color_, GL_RGBA8, samples);
    attach(sampled_, GL_DEPTH_ATTACHMENT, depth_, GL_DEPTH_COMPONENT32F, samples);
    attach(resolved_, GL_COLOR_ATTACHMENT0, resolved_color_, GL_RGBA8, 0);
}

void Canvas::begin() const {
    glBindFramebuffer(GL_FRAMEBUFFER, sampled_);
    glViewport(0, 0, pixels_.width, pixels_.height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Canvas::copy_to(GLuint framebuffer) const {
    const auto [width, height] = pixels_;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void Canvas::resolve() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled_);
    copy_to(resolved_);
}

void Canvas::show() const {
    // Samples can only be resolved into their own format, which the window may not have.
    resolve();
    copy_to(0);
}

void Canvas::write(const std::filesystem::path& path) const {
    const auto [width, height] = pixels_;
    Image upside_down(width, height);
    resolve();
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
    RasterSource<Pixel> picture = raster_of(Image({&upside_down(0, height - 1), width, height, -width}));
    picture.has_alpha = false;  // It holds what blending left.
    write_image(path, picture);
}

}  // namespace tafoni::viewer
