#pragma once

#include "relief/level.h"
#include "relief/refine.h"

namespace tafoni::relief {

/// How the ground of a level is roughened before it is eroded. The largest offset, in metres, is the sum of
/// these.
struct Roughening {
    float everywhere = 0;
    /// The same, but only under the sea and on low land, where it makes bays and islands.
    float coastal = 0;
    /// Shares of the parent's rise across a cell, and of its bending, which is how rough it already is.
    float per_rise = 0;
    float per_bend = 0;
    /// Crests rise by this share of their convexity, since interpolation would round them.
    float sharpening = 0;
    /// How far the roughness keeps to steep ground and ribs, and leaves soil smooth, from 0 to 1.
    float rockiness = 0;
    /// How far firmness returns towards 1, since a grid says little of detail far below its cells.
    float forgetting = 0;
};

struct LevelStyle {
    /// The level's `cell`, exactly.
    double spacing;
    Level level;
    Roughening roughening;
    /// The least slope of a hillside with no runoff, in the most rugged mountains.
    float steepness = 0;
};

/// What sets one eroded world apart from another. All but the last two are as in `TerrainParams`.
struct Temper {
    Seed seed = 1;
    double relief = 1;
    double roughness = 1;
    double erosion = 1;
    double valleys = 1;
    double lakes = 0;
    double rainfall = 1000;
    double islands = 0;
    double strata = 0;
    /// The spacing of the user's nodes, or 0 if there are none.
    double grid_cell = 0;
    /// No ground lies farther than this from height 0.
    double highest = 0;
};

/// Below this, floats cannot hold the fall of a gentle slope from node to node.
inline constexpr double finest_drained_spacing = 0.7;

LevelStyle level_style(const Temper& temper, int depth, double cell);

/// For the levels below the drained ones.
Refinement grain_style(const Temper& temper, Interpolation rule, int depth, double cell);

}  // namespace tafoni::relief
