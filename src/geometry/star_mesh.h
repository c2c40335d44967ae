// Star-shaped meshes: closed meshes all of whose triangles face away from the origin. Every ray from the
// origin meets such a mesh once, so it cannot intersect itself.
#pragma once

#include <tafoni/asset/scene.h>

namespace tafoni {

/// The axis (0 to 2) of the ray's largest component, and so of the cube face that it meets.
inline int longest_axis(const glm::vec3& ray) {
    const glm::vec3 parts = {std::abs(ray.x), std::abs(ray.y), std::abs(ray.z)};
    if (parts.x >= std::max(parts.y, parts.z)) return 0;
    return parts.y >= parts.z ? 1 : 2;
}

/// The unit sphere, as a cube whose faces are each divided into `steps` x `steps` squares of two triangles,
/// at equal angles.
Mesh cube_sphere(int steps);

}  // namespace tafoni
