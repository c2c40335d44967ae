// Evaluates a mesh's material and textures at a ray hit.
#pragma once

#include "render/tracer.h"

namespace tafoni::render {

/// The shading inputs at a hit, in world space.
struct ShadingPoint {
    glm::vec3 albedo = glm::vec3(0.4F);
    glm::vec3 normal;
    float occlusion = 1;  ///< Baked ambient occlusion: 1 is fully open.
    float roughness = 1;
    float translucency = 0;
    /// The offset from the flat triangle to the curved surface that its normals suggest. A shadow ray that
    /// starts there avoids the shadow terminator artefacts of a coarse mesh (Hanika, 2021).
    glm::vec3 terminator_offset = {0, 0, 0};
    bool has_normal_map = false;
    float alpha = 1;  ///< Of the albedo map.
    glm::vec2 uv = {0, 0};
};

/// Clamps at the edges.
Pixel sample_bilinear(const Image& image, const glm::vec2& uv);

ShadingPoint shading_point_at(const RayHit& hit);

}  // namespace tafoni::render
