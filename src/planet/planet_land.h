// A planet as the land that landmarks are laid on.
#pragma once

#include <tafoni/planet/planet.h>

#include "planet/world.h"
#include "terrain/landmarks/natural_land.h"

namespace tafoni::planet {

/// The chart whose origin is at `place`, with X east and Z south.
terrain::Chart chart_at(const LatLon& place, double radius);

/// The controls of a flat terrain that is like the planet's land.
TerrainParams terrain_style(const PlanetBase& base);

std::shared_ptr<const terrain::NaturalLand> land_of(std::shared_ptr<const NaturalPlanet> natural);

/// Throws an Error of kind `bad_value` for a latitude beyond a pole.
void check_landmark_places(std::span<const Landmark> landmarks);

}  // namespace tafoni::planet
