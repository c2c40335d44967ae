// The relief of bedrock. Rock lies in tilted *beds*, and where a slope cuts through one, it makes a ledge
// with a cliff below. Two sets of *joints*, which are steep cracks, break each bed into blocks that stand out
// or back. Every level of terrain has beds a few of its cells thick, all with the same tilt.
#pragma once

#include "relief/ground_style.h"
#include "relief/land_grid.h"

namespace tafoni::relief {

/// The metres by which the rock stands above `heights`, or below them. `cragginess`, from 0 to 1, scales it,
/// and `slope` is the ground's.
NodeField<float> crag_relief(const GroundStyle& style, const NodeField<float>& cragginess,
                             const NodeField<float>& slope, const NodeField<float>& heights);

/// Fades `cragginess` out towards the edges of `sheet`, one of a planet's grids. The next would not continue
/// its beds.
void fade_crags_at_edges(const Region& sheet, NodeField<float>& cragginess);

/// For the levels too fine to be drained: how far each node of the finest drained level is bare rock that
/// crags may shape. It is 0 under water, on sheer faces, and at the samples of the user's DEM. `cell` is the
/// land's spacing. The result lacks the land's outermost nodes.
NodeField<float> open_rock(const LandGrid& land, float cell);

/// Adds crags to the heights of such a level. `cragginess` has been interpolated from `open_rock`.
void add_fine_crags(const GroundStyle& style, const NodeField<float>& cragginess, GridView<float> heights);

}  // namespace tafoni::relief
