#pragma once

#include "render/tracer.h"

namespace tafoni::render {

/// What a surface is like where a ray hit it, by its material and maps.
struct Spot {
    glm::vec3 albedo = glm::vec3(0.4F);
    glm::vec3 normal;
    float occlusion = 1;
    float roughness = 1;
    /// From the flat triangle out to the curved surface that its normals suggest. A shadow ray that starts
    /// there does not show the triangles of a coarse mesh (Hanika, 2021).
    glm::vec3 bulge = {0, 0, 0};
    /// Whether it has a normal map.
    bool is_bumpy = false;
};

Spot spot_at(const Hit& hit);

}  // namespace tafoni::render
