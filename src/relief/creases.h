// Keeps the creases of terrain sharp when its grid's resolution is doubled: crests, the floors of gullies,
// and the edges of cliffs. Smooth interpolation rounds them off. This places each between its nodes by
// extending the slopes on its two sides until they meet (subcell resolution; Harten, 1989), whatever its
// direction.
#pragma once

#include "relief/ground_style.h"
#include "relief/land_grid.h"

namespace tafoni::relief {

/// Corrects `child.ground`, which has been smoothly interpolated from `heights` at the nodes of `parent`.
/// Those must reach four nodes beyond the child.
void sharpen_creases(const Creases& creases, const LandGrid& parent, const NodeField<float>& heights,
                     LandGrid& child);

}  // namespace tafoni::relief
