#pragma once

#include <tafoni/terrain/params.h>

#include "relief/level.h"
#include "terrain/lattice.h"
#include "terrain/refine.h"

#include <vector>

namespace tafoni::terrain {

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
    relief::Level level;
    Roughening roughening;
    /// The least slope of a hillside with no runoff, in the most rugged mountains.
    float steepness = 0;
};

/// The character of eroded land at every scale.
struct Style {
    Style(const TerrainParams& params, const Lattice& lattice);

    /// Down to the finest level that is drained, at about a metre.
    std::vector<LevelStyle> drained;
    /// By level. Only those below the drained levels are used.
    std::vector<Refinement> grain;
    float sea_level;
    /// The heights of level 0, before its pits are sunk.
    Range root_heights;
};

}  // namespace tafoni::terrain
