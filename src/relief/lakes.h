// The last stage of a terrain refinement level: adds glacial lakes and drowned river mouths to land that
// drains. Each grid node drains to one neighbour, its *receiver*. A lake's *outlet* is the channel node that
// it spills into.
#pragma once

#include "relief/conditions.h"
#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// A lake runs at most this many steps up from its outlet.
inline constexpr int max_lake_length = 5;
/// A *plot* is an aligned square of this many nodes a side. It may hold one lake, which touches no other.
inline constexpr int lake_plot_size = 16;

/// Makes a lake in each of a random set of plots. It picks a channel node as the outlet, and lowers the
/// valley upstream to below that node's height, as a glacier would. Land is only lowered, so no flow is
/// blocked. Plots whose first node is in `lake_free` are skipped.
void scour_lakes(const LevelParams& level, const Region& lake_free, LandGrid& land);

/// Raises the target height (the height that later stages aim for) of each lake's outlet to the lake's level,
/// so that the lake narrows into its river. A lower outlet would cut a trench back into the lake.
void hold_outlets(const LandGrid& land, NodeField<float>& targets);

/// How many nodes away `drown_mouths` reads.
inline constexpr int drowning_radius = 4;

/// Lets lakes and the sea advance up to two nodes into the channels that feed them. Over many levels of
/// refinement, that makes branching inlets (rias).
void drown_mouths(const LevelParams& level, const LocalConditions& conditions, LandGrid& land);

}  // namespace tafoni::relief
