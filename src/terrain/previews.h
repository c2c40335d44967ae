#pragma once

#include <tafoni/terrain/terrain.h>

#include <cstddef>

namespace tafoni {

/// The mesh of `terrain_shot` is `coarsened` to this.
inline constexpr std::size_t most_shot_vertices = std::size_t{1025} * 1025;

namespace terrain {

/// The `surface` of `relief_map` alone: the ground, or the water on it.
Heightfield visible_surface(const Terrain& terrain, const Window& window, const Context& context);

}  // namespace terrain

}  // namespace tafoni
