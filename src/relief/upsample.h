// The first stage of a terrain refinement level: doubles the resolution of a grid (the *parent*) to make the
// *child*, and adds noise to its ground.
#pragma once

#include "relief/land_grid.h"
#include "relief/style.h"

#include <optional>

namespace tafoni::relief {

/// The values at the parent nodes that are interpolated to the children.
struct ParentFields {
    /// The ground's height, with crests sharpened.
    NodeField<float> ground;
    /// How much new detail the ground takes: about 1 on bedrock, and 0 on valley floors.
    NodeField<float> firmness;
    /// The largest random offset, in metres.
    NodeField<float> offsets;
};

/// A child grid over `region`, with its ground, runoff (accumulated flow) and firmness interpolated from the
/// parent. The ground is also roughened and sculpted, which sets its soil and sediment. Later stages fill in
/// the other arrays. If the surface has several grids, as a planet does, `sheet` is the nodes of this one, in
/// and far around `region`.
LandGrid upsample_land(const LevelStyle& style, float sea_level, const LandGrid& parent, const Region& region,
                       const std::optional<Region>& sheet = {});

}  // namespace tafoni::relief
