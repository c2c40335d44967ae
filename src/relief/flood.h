// Priority-flood (Barnes, Lehman and Mulla, 2014). Slopes are climbed without the heap, after Zhou, Sun and
// Fu (2016).
#pragma once

#include <tafoni/core/context.h>

#include "relief/land.h"

#include <limits>

namespace tafoni::relief {

/// The stage that draining a whole region reports.
inline constexpr std::string_view draining = "draining";

enum Place : std::uint8_t {
    inland,
    /// Water that reaches it is gone.
    outlet,
    /// Water cannot cross it. Every node at the region's edge must be this or an outlet.
    wall,
};

/// The level of what no flood reaches.
inline constexpr float never = std::numeric_limits<float>::max();

struct Flood {
    /// The lowest that water can stand on each node, and still reach an outlet.
    Field<float> levels;
    /// The way that it goes. `nowhere` at outlets.
    Field<Direction> spills;
};

/// `land` gives only the lattice. Outlets are no lower than `sea_level`. It runs on one thread,
/// since each way across a flat depends on all that was flooded before.
Flood flood(const Land& land, const Field<float>& heights, const Field<Place>& places, float sea_level,
            const Context& context);

}  // namespace tafoni::relief
