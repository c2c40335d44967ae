// Chooses a scenic default origin for a window (the grid of samples that the user requests), by a
// coarse-to-fine search.
#pragma once

#include <tafoni/terrain/terrain.h>

namespace tafoni::terrain {

/// A world X and Z at which a window with the size and spacing of `shape` shows high ground and some water.
/// It lies a whole number of samples from the world's origin.
glm::dvec2 scenic_origin(const Terrain::World& world, const Window& shape);

}  // namespace tafoni::terrain
