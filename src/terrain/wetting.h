#pragma once

#include "relief/sites.h"
#include "terrain/sampler.h"

namespace tafoni::terrain {

using relief::Wetness;

struct WetGround {
    Grid<float> heights;
    Grid<Wetness> water;
};

/// The samples of `block`, which may lie outside the window. Between nodes, the shore is where the ground
/// meets the level of the wet nodes around, so it stays smooth however close the samples.
WetGround read_wet_ground(const WindowSampler& sampler, const Block& block);

}  // namespace tafoni::terrain
