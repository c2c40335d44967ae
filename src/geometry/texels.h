// Between a mesh's UVs and the texels of its maps.
#pragma once

#include <tafoni/asset/scene.h>

#include <glm/vec2.hpp>

namespace tafoni {

inline constexpr std::uint32_t no_owner = ~0U;

/// For each texel of a square map, the triangle that holds its middle, or `no_owner`. A triangle too small to
/// hold any owns the texel that it lies in.
Grid<std::uint32_t> texel_owners(const Mesh& mesh, int pixels);

/// The weights of a triangle's corners at a UV. They are negative outside it.
glm::vec3 weights_at(const Mesh& mesh, const Triangle& triangle, const glm::vec2& uv);

/// Hands each texel's owner on to its unowned neighbours, diagonal ones too, `steps` times over.
void spread_owners(Grid<std::uint32_t>& owners, int steps);

}  // namespace tafoni
