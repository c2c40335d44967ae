// Rasterises a mesh in UV space, for baking its maps.
#pragma once

#include <tafoni/asset/scene.h>

#include "geometry/outlines.h"

#include <glm/vec2.hpp>

namespace tafoni {

inline constexpr std::uint32_t no_owner = ~0U;

/// For each texel of a square map `resolution` texels a side, its *owner*: the index of the triangle that
/// covers its centre, or `no_owner`. A triangle too small to cover any centre owns the texel that it lies in,
/// unless another does.
Grid<std::uint32_t> texel_owners(const Mesh& mesh, int resolution);

/// A mesh's triangle in UV space.
struct UvTriangle {
    UvTriangle(const Mesh& mesh, const Triangle& triangle)
        : a(mesh.uvs[triangle[0]]), b(mesh.uvs[triangle[1]]), c(mesh.uvs[triangle[2]]) {}

    /// Twice the signed area between a UV and the side opposite each corner.
    [[nodiscard]] glm::dvec3 areas(const glm::dvec2& uv) const {
        return {cross(b - uv, c - uv), cross(c - uv, a - uv), cross(a - uv, b - uv)};
    }

    /// The barycentric coordinates of a UV. Some are negative outside the triangle.
    [[nodiscard]] glm::vec3 barycentrics(const glm::vec2& uv) const {
        const glm::dvec3 parts = areas(uv);
        const double whole = parts.x + parts.y + parts.z;
        const glm::dvec3 shares = parts * (1 / whole);
        return {whole != 0 ? shares.x : 1, whole != 0 ? shares.y : 0, whole != 0 ? shares.z : 0};
    }

    glm::dvec2 a, b, c;
};

/// Edge padding: copies each texel's owner to its unowned neighbours, diagonal ones too, `steps` times over.
void dilate_owners(Grid<std::uint32_t>& owners, int steps);

}  // namespace tafoni
