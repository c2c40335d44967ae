// Finds a kind of place, such as a summit or a lake, by a coarse-to-fine search.
#pragma once

#include <tafoni/terrain/terrain.h>

namespace tafoni::terrain {

/// The origin of a window like `shape` that is centred on the best such place within `reach` metres of (0,
/// 0). It lies a whole number of samples from there. `place` is not `scenic`.
glm::dvec2 place_origin(const Terrain& terrain, const Window& shape, PlaceKind place, double reach);

}  // namespace tafoni::terrain
