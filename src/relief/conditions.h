#pragma once

#include "relief/field.h"

#include <optional>

namespace tafoni::relief {

/// What differs from place to place in a level.
struct Conditions {
    /// The least slope of a hillside with no runoff, if there is any uplift.
    std::optional<Field<float>> steepness;
    /// Nodes where no new lake or inlet may begin.
    Region spared;
    /// The share of its area that each node counts for in the size of rivers, if rain is uneven.
    std::optional<Field<float>> yield;
    /// If the land is one of several charts, the nodes that it owns.
    std::optional<Region> own;
};

}  // namespace tafoni::relief
