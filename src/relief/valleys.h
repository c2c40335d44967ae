// A stage of terrain refinement: gives channels their valley floors and ravines. Each level (a grid of
// half the last one's spacing) shapes only the few nodes beside a channel, since coarser levels have already
// shaped anything wider.
//
// `target_heights` are the heights that later stages move the ground towards. `pin_weights` is 1 at each
// sample of the user's DEM and fades to 0 around it, and protects the ground there.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"
#include "relief/nearest_channel.h"
#include "relief/pins.h"

namespace tafoni::relief {

/// A channel's slope is measured over this many steps, since single steps vary.
inline constexpr int slope_steps = 3;
/// How many nodes away the two stages read.
inline constexpr int valley_floor_radius = max_segment_radius + slope_steps;

/// Lowers `target_heights` to a flat floor beside each large channel, and lowers `land.firmness` there, so
/// that finer levels add little detail.
void lay_valley_floors(const LevelParams& level, const PinWeights& pin_weights,
                       NodeField<float>& target_heights, LandGrid& land);

/// Cuts a V along each of the larger dry channels, which makes the floors of valleys sharp, unbroken lines.
/// It lowers `land.firmness` there too.
void cut_ravines(const LevelParams& level, NodeField<float>& target_heights, LandGrid& land);

}  // namespace tafoni::relief
