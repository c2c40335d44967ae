// Finds the few nodes that a scalar stage has work for. Each list is in the order of the nodes.
#pragma once

#include "relief/land.h"

#include <vector>

namespace tafoni::relief {

/// Channels outside standing water whose area is from `least` to `most`.
std::vector<int> find_channels(const Land& land, float least, float most);

/// Dry channels whose receiver is standing water.
std::vector<int> find_mouths(const Land& land);

/// The nodes of lakes that have a receiver.
std::vector<int> find_outlets(const Land& land);

}  // namespace tafoni::relief
