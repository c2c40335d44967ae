#pragma once

#include <tafoni/terrain/terrain.h>

#include "core/cache.h"
#include "terrain/climate.h"
#include "terrain/ground.h"
#include "terrain/sampler.h"

#include <memory>

namespace tafoni {

struct Terrain::World {
    /// `world_params` must be valid, and the ground and climate on its lattice. `tile_bytes` is for the
    /// cache.
    World(const TerrainParams& world_params, std::unique_ptr<const terrain::Ground> given_ground,
          std::unique_ptr<const terrain::Climate> given_climate, std::size_t tile_bytes);

    [[nodiscard]] terrain::WindowSampler sampler(const Window& window) const {
        terrain::check_window(window);
        return {*ground, lattice, landmarks, window};
    }

    /// Where on Earth the plane lies, if the user's grid says so.
    [[nodiscard]] std::shared_ptr<const MapFrame> map() const {
        return params.elevation.value ? params.elevation.value->place.map : nullptr;
    }

    /// The memory that it holds now.
    [[nodiscard]] double bytes() const;

    TerrainParams params;
    terrain::Lattice lattice;
    std::unique_ptr<const terrain::Ground> ground;
    terrain::Landmarks landmarks;
    std::unique_ptr<const terrain::Climate> climate;
    relief::Bedrock bedrock;
    mutable Cache<TileKey, Tile> tiles;
};

}  // namespace tafoni
