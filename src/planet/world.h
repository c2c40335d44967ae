// The private state behind a `Planet`: its natural land, its landmarks, and its finished tiles.
#pragma once

#include "planet/planet_heights.h"
#include "terrain/landmarks/landmarks.h"

namespace tafoni {
namespace planet {

/// A planet without its landmarks.
struct NaturalPlanet {
    NaturalPlanet(std::shared_ptr<const PlanetBase> shared_base, std::size_t cache_bytes)
        : base(std::move(shared_base)), heights(*base, cache_bytes) {}

    std::shared_ptr<const PlanetBase> base;  ///< Continents, craters and climate. Immutable.
    PlanetHeights heights;                   ///< Generates the heights of any level on demand.
};

}  // namespace planet

struct Planet::World {
    World(PlanetParams world_params, std::shared_ptr<const planet::NaturalPlanet> natural_planet,
          std::shared_ptr<const terrain::Landmarks> laid, std::size_t tile_bytes)
        : params(std::move(world_params)),
          natural(std::move(natural_planet)),
          landmarks(std::move(laid)),
          tiles(tile_bytes) {}

    /// Reads vertices' heights, with the landmarks.
    [[nodiscard]] planet::RegionFunction reader() const;

    PlanetParams params;
    std::shared_ptr<const planet::NaturalPlanet> natural;
    std::shared_ptr<const terrain::Landmarks> landmarks;
    mutable Cache<TileKey, Tile> tiles;  ///< Finished height tiles.
    const planet::PlanetBase* base = natural->base.get();
};

}  // namespace tafoni
