#pragma once

#include <tafoni/terrain/terrain.h>

namespace tafoni::terrain {

/// An origin, a whole number of samples from the world's, at which a window of this shape shows high ground
/// and some water.
glm::dvec2 scenic_origin(const Terrain::World& world, const Window& shape);

}  // namespace tafoni::terrain
