// Moves a drained level of terrain up or down, in ways that keep it drained.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// A stream this many steps long is not lifted. `lift_plateau` reads as far.
inline constexpr int canyon_steps = 24;

/// Lifts the land by up to `level.plateau_lift`. Large rivers cut down as fast as the land rises, and so stay
/// where they are, in canyons. The lift falls as the stream above a node grows longer, so every flow path
/// still descends.
void lift_plateau(const LevelParams& level, LandGrid& land);

/// Lowers all the land by `level.subsidence`, and floods what comes to lie below the sea.
void subside(const LevelParams& level, LandGrid& land);

}  // namespace tafoni::relief
