// The ground's exported textures, as splat.glsl reads them.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "viewer/quality.h"
#include "viewer/sky.h"

namespace tafoni::viewer {

class SplatMaterials {
public:
    /// Takes one texture for each `GroundMaterial`, or none for plain ground.
    void load(std::span<const GroundTexture> textures);

    /// Sets the uniforms of a program that is in use.
    void bind(gl::Program& program, const SkyEnvironment& environment, const RenderQuality& quality);

private:
    gl::Texture colors_;
    gl::Texture normals_;
    /// Each material's mean albedo, and the metres after which it repeats.
    std::array<glm::vec4, ground_material_count> means_ = {};
    /// The axes along which the textures are projected. Y is about up.
    glm::dmat3 axes_ = glm::dmat3(1);
};

}  // namespace tafoni::viewer
