// Inputs and measurements that the terrain tests share.
#pragma once

#include <tafoni/terrain/terrain.h>

#include <cstdint>

namespace tafoni::test {

/// A lopsided 9 x 7 DEM of a mountain by a bay.
std::shared_ptr<const Heightfield> small_dem(double cell = 1000);

TerrainParams with_dem(TerrainParams params, std::shared_ptr<const Heightfield> dem);

/// A slope with as much noise as a survey from orbit has, and a level lake sunk into it at nodes 100 to 119.
TerrainParams noisy_survey(int side);

/// Just over the 2.5 million nodes up to which a DEM is upsampled.
inline constexpr int large_side = 1582;

/// With the controls of the ground below 40 m at 0.
inline TerrainParams unsculpted(TerrainParams params) {
    params.soil = params.gullies = params.crags = params.talus = params.meanders = params.beaches = 0;
    return params;
}

/// FNV-1a over the samples' bytes.
std::uint64_t hash_of(const Grid<float>& grid, std::uint64_t hash = 0xcbf29ce484222325);

/// The root mean square of the second difference along X, in the columns `first`, `first + step` and so on.
double rms_curvature(const Grid<float>& heights, int first = 1, int step = 1);

}  // namespace tafoni::test
