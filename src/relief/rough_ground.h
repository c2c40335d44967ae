#pragma once

#include "relief/land.h"
#include "relief/style.h"

namespace tafoni::relief {

/// What each parent hands to the children around it.
struct Bequest {
    /// With crests sharpened.
    Field<float> ground;
    Field<float> firmness;
    /// The largest offset.
    Field<float> offsets;
};

/// The ground, runoff and firmness of `region`, interpolated from the level above. The ground is also
/// roughened.
Land rough_ground(const LevelStyle& style, float sea_level, const Land& parent, const Region& region);

}  // namespace tafoni::relief
