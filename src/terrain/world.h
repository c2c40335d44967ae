// The internal state that copies of a `Terrain` share: its parameters, generators and tile cache.
#pragma once

#include <tafoni/terrain/terrain.h>

#include "core/cache.h"
#include "terrain/climate.h"
#include "terrain/height_source.h"
#include "terrain/sampler.h"

#include <memory>

namespace tafoni {

struct Terrain::World {
    /// `world_params` must be valid, and both sources must use the level spacings that it implies.
    /// `tile_bytes` is the budget of the `tiles` cache.
    World(const TerrainParams& world_params, std::shared_ptr<const terrain::HeightSource> height_source,
          std::shared_ptr<const terrain::ClimateSource> climate_source, terrain::LandmarkMap landmark_map,
          std::size_t tile_bytes);

    /// A reader for `window`, a regular grid of samples. Throws if the window is out of range.
    [[nodiscard]] terrain::WindowSampler sampler(const Window& window) const {
        terrain::check_window(window);
        return {*source, lattice, landmarks, window};
    }

    /// The georeferencing of the user's elevation grid, or null if there is none.
    [[nodiscard]] std::shared_ptr<const MapFrame> map() const {
        return params.elevation.value ? params.elevation.value->place.map : nullptr;
    }

    /// The bytes currently held, including the input grids.
    [[nodiscard]] double bytes() const;

    TerrainParams params;
    terrain::LatticeLevels lattice;  ///< The node spacing of each level of detail.
    std::shared_ptr<const terrain::HeightSource>
        source;  ///< Generates the natural heights, water and rivers.
    terrain::LandmarkMap landmarks;
    std::shared_ptr<const terrain::ClimateSource> climate;
    relief::Bedrock bedrock;             ///< The tints of rock strata.
    mutable Cache<TileKey, Tile> tiles;  ///< Finished height tiles.
};

}  // namespace tafoni
