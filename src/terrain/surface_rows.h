// Gathers the slope, curvature, water and climate of each sample, from which biomes and colours are chosen.
#pragma once

#include "terrain/world.h"

#include <functional>
#include <span>

namespace tafoni::terrain {

/// Receives one row of a block. `row` counts from the block's first row.
using SurfaceRowReader = std::function<void(int row, std::span<const relief::BiomeSample> samples,
                                            std::span<const float> surface)>;

/// Calls `reader` for each row of `block`, a rectangle of the sampler's grid. `surface` is the height of the
/// ground, or of the water over it. `world` is the terrain's internal state.
void read_surface_rows(const Terrain::World& world, const WindowSampler& sampler, const Block& block,
                       const SurfaceRowReader& reader);
/// The same, from ground and water that are known. They have a border of one sample round `block`.
void read_surface_rows(const Terrain::World& world, const WindowSampler& sampler, const Block& block,
                       GridView<const float> heights, GridView<const relief::WaterSample> waters,
                       const SurfaceRowReader& reader);

/// A level place in the world's usual climate, without noise.
relief::BiomeSample typical_sample(const Terrain::World& world);

}  // namespace tafoni::terrain
