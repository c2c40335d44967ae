// The private state behind a `Planet`: the data computed once for the whole sphere, and the caches of finer
// detail.
#pragma once

#include "planet/planet_heights.h"

namespace tafoni {

struct Planet::World {
    World(std::shared_ptr<const planet::PlanetBase> shared_base, std::size_t cache_bytes);

    std::shared_ptr<const planet::PlanetBase> base;  ///< Continents, craters and climate. Immutable.
    planet::PlanetHeights heights;                   ///< Generates the heights of any level on demand.
    mutable Cache<TileKey, Tile> tiles;              ///< Finished height tiles.
};

}  // namespace tafoni
