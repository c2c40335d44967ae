// Closed meshes all of whose triangles face away from the origin. Every ray from there meets such a mesh
// once, so it cannot cross itself.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// The axis of the cube's face that a ray meets.
inline int longest_axis(const glm::vec3& ray) {
    const glm::vec3 parts = {std::abs(ray.x), std::abs(ray.y), std::abs(ray.z)};
    if (parts.x >= std::max(parts.y, parts.z)) return 0;
    return parts.y >= parts.z ? 1 : 2;
}

/// The unit sphere, evenly covered by 12 times `steps` squared triangles.
Mesh cube_sphere(int steps);

/// With at most `triangles` triangles, and at least 12. It keeps creases and corners, and stays star-shaped.
/// The same mesh always gives the same bits.
Mesh simplified_star(const Mesh& mesh, std::size_t triangles, const Context& context = {});

}  // namespace tafoni
