#pragma once

#include "planet/ground.h"

namespace tafoni {

struct Planet::World {
    World(std::shared_ptr<const planet::Base> shared_base, std::size_t cache_bytes);

    std::shared_ptr<const planet::Base> base;
    planet::Ground ground;
    mutable Cache<TileKey, Tile> tiles;
};

}  // namespace tafoni
