// Sculpts the landforms below about 40 m into a level of terrain that has just been interpolated, the
// *child*, from the level above, its *parent*. Later stages make the result drain.
#pragma once

#include "relief/ground_style.h"
#include "relief/land_grid.h"

#include <optional>

namespace tafoni::relief {

struct SculptSource {
    const LandGrid& parent;
    /// The heights that the child's were interpolated from.
    const NodeField<float>& heights;
    float sea_level;
    /// If the surface has several grids, as a planet does, the child nodes of this one, in and far around the
    /// child. Landforms fade out at its edges, since the next grid would not continue them.
    const std::optional<Region>& sheet;
};

/// How many nodes of the parent `sculpt` reads around those that cover the child, if more than creases do.
int sculpting_margin(const GroundStyle& style);

/// Changes `child.ground`, and sets `child.soil` and `child.sediment`.
void sculpt(const GroundStyle& style, const SculptSource& source, LandGrid& child);

}  // namespace tafoni::relief
