// Gives channels their width. Each level shapes only the few nodes beside a channel. What is wider than that,
// a coarser level has shaped already.
#pragma once

#include "relief/land.h"
#include "relief/level.h"
#include "relief/nearest_channel.h"
#include "relief/pins.h"

namespace tafoni::relief {

/// A channel's slope is measured over so many steps, since single ones vary.
inline constexpr int gauged_steps = 3;
/// How far the two stages look.
inline constexpr int floor_reach = widest_stroke + gauged_steps;
inline constexpr int river_reach = widest_stroke + 1;

/// Lowers `wished` to a flat floor beside each large channel, and marks that ground as soft. `holds` is how
/// far each node must be spared.
void lay_valley_floors(const Level& level, const Holds& holds, Field<float>& wished, Land& land);

/// Wets and hollows the nodes within each river's width, and slopes `wished` down to its banks.
void widen_rivers(const Level& level, const Holds& holds, Field<float>& wished, Land& land);

}  // namespace tafoni::relief
