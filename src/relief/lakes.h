#pragma once

#include "relief/conditions.h"
#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// A lake runs at most this many steps up from its outlet.
inline constexpr int longest_lake = 5;
/// Each square of this many nodes may hold one lake, which touches no other.
inline constexpr int lake_plot = 16;

/// Here and there, scours the valley above a channel's node down to that node's height, as glaciers do, and
/// fills it with a lake. Lowering land never dams it. No plot that starts in `spared` gets one.
void scour_lakes(const Level& level, const Region& spared, Land& land);

/// Wishes each lake's outlet up to the lake's level, so that the lake narrows into its river. An outlet that
/// sank would cut back into the lake between two dykes.
void hold_outlets(const Land& land, Field<float>& wished);

/// How far `drown_mouths` looks.
inline constexpr int drowning_reach = 4;

/// Lets lakes and the sea reach up to two nodes into the channels that feed them. Level upon level, that
/// makes branching inlets.
void drown_mouths(const Level& level, const Conditions& conditions, Land& land);

}  // namespace tafoni::relief
