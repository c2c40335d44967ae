#pragma once

#include "relief/land.h"
#include "terrain/eroded/style.h"

namespace tafoni::terrain {

/// What each parent hands to the children around it.
struct Bequest {
    /// With crests sharpened.
    relief::Field<float> ground;
    relief::Field<float> firmness;
    /// The largest offset.
    relief::Field<float> offsets;
};

/// The ground, runoff and firmness of `region`, interpolated from the level above. The ground is also
/// roughened.
relief::Land rough_ground(const LevelStyle& style, float sea_level, const relief::Land& parent,
                          const Region& region);

}  // namespace tafoni::terrain
