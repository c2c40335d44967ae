// SIMD searches of a terrain grid for the few nodes that a scalar stage has work for. Each returns row-major
// indices in ascending order. A node's *receiver* is the neighbour that it drains to, and *standing water* is
// a lake or the sea.
#pragma once

#include "relief/land_grid.h"

#include <limits>
#include <vector>

namespace tafoni::relief {

/// Channel nodes outside standing water whose drainage area is from `min_area` to `max_area` square metres.
std::vector<int> find_channels(const LandGrid& land, float min_area,
                               float max_area = std::numeric_limits<float>::max());

/// Dry channel nodes whose receiver is standing water.
std::vector<int> find_mouths(const LandGrid& land);

/// The lake nodes that have a receiver, and so let water out.
std::vector<int> find_outlets(const LandGrid& land);

}  // namespace tafoni::relief
