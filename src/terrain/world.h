#pragma once

#include <tafoni/terrain/terrain.h>

#include "core/cache.h"
#include "terrain/climate.h"
#include "terrain/ground.h"
#include "terrain/sampler.h"

#include <memory>

namespace tafoni {

struct Terrain::World {
    World(const TerrainParams& world_params, std::size_t cache_bytes);

    [[nodiscard]] terrain::WindowSampler sampler(const Window& window) const {
        terrain::check_window(window);
        return {*ground, lattice, landmarks, window};
    }

    TerrainParams params;
    terrain::Lattice lattice;
    std::unique_ptr<const terrain::Ground> ground;
    terrain::Landmarks landmarks;
    terrain::Climate climate;
    mutable Cache<TileKey, Tile> tiles;
};

}  // namespace tafoni
