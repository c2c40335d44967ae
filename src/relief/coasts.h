// Shapes the shore of the sea. Waves plane a beach into the land, and a shelf under the water. Behind the
// beach the ground climbs back to what it was: in a low bluff where the land is gentle, and in a cliff where
// it is steep.
#pragma once

#include "relief/mantle.h"

namespace tafoni::relief {

/// Changes `child.ground`, and makes beaches sediment and cliffs bare. `slope` is the ground's, at each child
/// node. Only one level may do this, or cliffs would retreat at each.
void plane_coasts(const GroundStyle& style, float sea_level, const NodeField<float>& slope, Mantle& mantle,
                  LandGrid& child);

}  // namespace tafoni::relief
