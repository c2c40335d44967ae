// Rasterises a mesh in UV space, for baking its maps.
#pragma once

#include <tafoni/asset/scene.h>

#include <glm/vec2.hpp>

namespace tafoni {

inline constexpr std::uint32_t no_owner = ~0U;

/// For each texel of a square map `resolution` texels a side, its *owner*: the index of the triangle that
/// covers its centre, or `no_owner`. A triangle too small to cover any centre owns the texel that it lies in,
/// unless another does.
Grid<std::uint32_t> texel_owners(const Mesh& mesh, int resolution);

/// The barycentric coordinates of a UV in a triangle. Some are negative outside it.
glm::vec3 barycentrics_at(const Mesh& mesh, const Triangle& triangle, const glm::vec2& uv);

/// Edge padding: copies each texel's owner to its unowned neighbours, diagonal ones too, `steps` times over.
void dilate_owners(Grid<std::uint32_t>& owners, int steps);

}  // namespace tafoni
