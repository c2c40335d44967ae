// Ray marches the clouds at half the picture's size, and blends them over it.
#pragma once

#include "viewer/sky.h"

namespace tafoni::viewer {

class CloudRenderer {
public:
    CloudRenderer();

    /// The target's last copy must have the depths of all that is drawn.
    void draw(const RenderTarget& target, const SkyRenderer& sky, const SkyEnvironment& environment,
              int steps);

private:
    /// Binds the small picture as the framebuffer.
    void begin_marching(Extent<int> pixels);

    gl::Program march_program_;
    gl::Program blend_program_;
    Extent<int> pixels_ = {0, 0};
    gl::Texture marched_;
    gl::Framebuffer framebuffer_;
};

}  // namespace tafoni::viewer
