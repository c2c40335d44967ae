#pragma once

#include "relief/land.h"
#include "terrain/sampler.h"

namespace tafoni::terrain {

/// The water at one sample of a window.
struct Wetness {
    relief::Water kind = relief::dry;
    /// NaN where it is dry.
    float surface = 0;
    /// As in `Waters`.
    float area = 0;
    float firmness = 1;
    float thread = 0;
};

struct WetGround {
    Grid<float> heights;
    Grid<Wetness> water;
};

/// The samples of `block`, which may lie outside the window. Between nodes, the shore is where the ground
/// meets the level of the wet nodes around, so it stays smooth however close the samples.
WetGround read_wet_ground(const WindowSampler& sampler, const Block& block);

}  // namespace tafoni::terrain
