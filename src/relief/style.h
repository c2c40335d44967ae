// Derives the roughness and erosion parameters of each level of terrain refinement from the user's few
// controls. A *level* is a grid with half the spacing of the coarser one, its *parent*.
#pragma once

#include "relief/level_params.h"
#include "relief/refine.h"

namespace tafoni::relief {

/// How the ground of a level is roughened before it is eroded. The largest random offset, in metres, is
///   everywhere + coastal + per_rise * rise + per_curvature * curvature.
struct Roughening {
    /// A constant term, in metres.
    float everywhere = 0;
    /// A constant term under the sea and on low land only, where it makes bays and islands.
    float coastal = 0;
    /// Fractions of the parent's height difference across a cell, and of its curvature, which measures how
    /// rough it already is.
    float per_rise = 0;
    float per_curvature = 0;
    /// Crests rise by this fraction of their convexity, since interpolation would round them.
    float sharpening = 0;
    /// From 0, where roughness is spread evenly, to 1, where it is concentrated on steep ground and ridges
    /// and soil stays smooth.
    float rockiness = 0;
    /// *Firmness* is each node's multiplier of new detail. This is how far it relaxes towards 1 at this
    /// level, from 0 to 1. A DEM (digital elevation model) gives the first firmness, but says little about
    /// detail far below its own spacing.
    float firmness_recovery = 0;
};

struct LevelStyle {
    /// The metres between nodes: `level.cell` in double precision.
    double spacing;
    LevelParams level;
    Roughening roughening;
    /// The minimum slope of a hillslope with no runoff, in the most rugged mountains.
    float steepness = 0;
};

/// The user's controls for eroded terrain.
struct LandscapeParams {
    Seed seed = 1;
    double relief = 1;       ///< Scales the heights.
    double roughness = 1;    ///< Scales the fine detail.
    double erosion = 1;      ///< Scales the depth of gullies.
    double valleys = 1;      ///< Scales the width of valley floors.
    double lakes = 0;        ///< How common lakes are, from 0 to 1.
    double rainfall = 1000;  ///< In millimetres a year.
    double islands = 0;      ///< How far coasts break up into islands, from 0 to 1.
    double strata = 0;       ///< How far rock layers make cliffs and canyons, from 0 to 1.
    /// The DEM's spacing in metres, or 0 if there is no DEM.
    double grid_cell = 0;
    /// No ground lies more than this many metres from height 0.
    double highest = 0;
};

/// Below this spacing in metres, floats cannot hold the drop of a gentle slope from node to node.
inline constexpr double finest_drained_spacing = 0.7;

/// The style of the level that has `depth` coarser levels, and `cell` metres between nodes.
LevelStyle level_style(const LandscapeParams& params, int depth, double cell);

/// Plain midpoint displacement, for the levels finer than `finest_drained_spacing`.
Refinement fine_detail_style(const LandscapeParams& params, Interpolation rule, int depth, double cell);

}  // namespace tafoni::relief
