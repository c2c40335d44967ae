// Samples a planet's seas, lakes and rivers at points between its vertices. Vertices are stored by *sheet*
// (one of the icosahedron's ten rhombi), and a point's *tap* is its triangle and barycentric weights there.
#pragma once

#include "planet/eroded/tile_cache.h"
#include "planet/interpolator.h"
#include "relief/biome_sampler.h"

namespace tafoni::planet {

/// The water at each of the interpolator's points, given the ground `heights` there. The interpolator's level
/// must be one that is eroded. Shorelines lie where the ground meets the water surface of the wet vertices
/// around. Rivers narrower than a cell follow their centrelines, drawn wide enough to stay unbroken among
/// samples `spacing` metres apart.
std::vector<relief::WaterSample> find_water(const ErodedTileCache& tile_cache,
                                            const relief::LevelParams& level,
                                            const SphereInterpolator& interpolator,
                                            std::span<const float> heights, double spacing);

/// Like `find_water`, for a planet whose only water is the sea.
std::vector<relief::WaterSample> find_sea(float sea_level, std::span<const float> heights);

}  // namespace tafoni::planet
