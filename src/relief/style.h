// Derives the roughness and erosion parameters of each level of terrain refinement from the user's few
// controls. A *level* is a grid with half the spacing of the coarser one, its *parent*.
#pragma once

#include "relief/ground_style.h"
#include "relief/level_params.h"
#include "relief/roughening.h"

namespace tafoni::relief {

struct LevelStyle {
    /// The metres between nodes: `level.cell` in double precision.
    double spacing;
    LevelParams level;
    Roughening roughening;
    /// The minimum slope of a hillslope with no runoff, in the most rugged mountains.
    float steepness = 0;
    GroundStyle ground;
};

/// Below this spacing in metres, floats cannot hold the drop of a gentle slope from node to node.
inline constexpr double finest_drained_spacing = 0.7;

/// Glaciated land sinks into the sea at this spacing in metres, and the next finer.
inline constexpr double coarsest_subsiding_spacing = 256;

/// The style of the level that has `depth` coarser levels, and `cell` metres between nodes.
LevelStyle level_style(const LandscapeParams& params, int depth, double cell);

}  // namespace tafoni::relief
