// The random offsets that each *level* of terrain refinement adds to the ground of the coarser one, its
// *parent*.
#pragma once

#include "relief/landscape_params.h"
#include "relief/refine.h"

#include <limits>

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
    /// Firmness varies at random by this fraction, which gathers the detail of finer levels in patches.
    float patchiness = 0;
    /// A factor on the firmness, as soil takes over from the rock of coarser levels.
    float softening = 1;
    /// A DEM is hardest to interpolate along its creases, and so seems roughest there. This caps the
    /// firmness.
    float max_firmness = std::numeric_limits<float>::max();
    /// Sloping ground has at least this firmness.
    float hillside_firmness = 0;
    /// An even offset in metres on sloping soil, however soft: its tussocks and burrows.
    float soil_grain = 0;
    /// Factors on the offsets: on soil, on bare rock, and on the beds of lakes and seas.
    float on_soil = 1;
    float on_rock = 1;
    float under_water = 1;
};

/// For the level that has `cell` metres between nodes.
Roughening roughening_at(const LandscapeParams& params, double cell);

/// Plain midpoint displacement, for the levels that are too fine to be drained.
Refinement fine_detail_style(const LandscapeParams& params, Interpolation rule, int depth, double cell);

}  // namespace tafoni::relief
