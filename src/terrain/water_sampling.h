// Samples a terrain's ground together with its seas, lakes and rivers. Both are generated at the *nodes* of a
// square grid, and resampled to the *samples* of a window: the grid that the user requests.
#pragma once

#include "relief/biome_sampler.h"
#include "terrain/sampler.h"

namespace tafoni::terrain {

using relief::WaterSample;

struct GroundAndWater {
    Grid<float> heights;
    Grid<WaterSample> water;
};

/// Samples `block`, a rectangle of samples that may lie outside the window. Between nodes, the shoreline is
/// where the ground meets the water surface of the wet nodes around, so it stays smooth however close the
/// samples are.
GroundAndWater read_ground_and_water(const WindowSampler& sampler, const Block& block);

}  // namespace tafoni::terrain
