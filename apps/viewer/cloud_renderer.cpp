#include "viewer/cloud_renderer.h"

namespace tafoni::viewer {

CloudRenderer::CloudRenderer()
    : march_program_({"sky.vert"}, {"atmosphere.glsl", "tone_mapping.glsl", "clouds.glsl", "cloud_march.glsl",
                                    "scene_copy.glsl", "clouds.frag"}),
      blend_program_({"sky.vert"}, {"atmosphere.glsl", "clouds.glsl", "cloud_march.glsl", "scene_copy.glsl",
                                    "cloud_blend.frag"}) {}

void CloudRenderer::begin_marching(Extent<int> pixels) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, pixels.width, pixels.height);
    if (std::exchange(pixels_, pixels) == pixels) return;
    marched_ = gl::make_texture(Image(pixels.width, pixels.height, {}), GL_RGBA8);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, marched_, 0);
}

void CloudRenderer::draw(const RenderTarget& target, const SkyRenderer& sky,
                         const SkyEnvironment& environment, int steps) {
    if (!environment.has_air || environment.weather.clouds.cover == 0) return;
    begin_marching({(target.pixels().width + 1) / 2, (target.pixels().height + 1) / 2});
    sky.apply(environment, march_program_);
    march_program_.set("cloud_steps", steps);
    sky.draw_pass(target, march_program_);

    target.resume();
    sky.apply(environment, blend_program_);
    blend_program_.bind("marched_clouds", tile_unit, marched_);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl::draw_full_screen();
    glDisable(GL_BLEND);
}

}  // namespace tafoni::viewer
