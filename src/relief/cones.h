// Lays cones of debris where slopes ease: scree below cliffs, and alluvial fans at the mouths of gullies. A
// cone's apex is on the ground, and its side is the chord across the concave fall line below it.
#pragma once

#include "relief/fall_lines.h"

namespace tafoni::relief {

/// Raises `child.ground`, marks the cones as sediment, and lowers their firmness, so that finer levels leave
/// them smooth.
void lay_cones(const GroundStyle& style, const FallLines& fall_lines, Mantle& mantle, LandGrid& child);

}  // namespace tafoni::relief
