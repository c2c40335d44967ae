// One level of eroded land from the level above. If the parent is drained, so is the child. Every stage looks
// a bounded distance, so any region can be made alone, given an apron.
#pragma once

#include "relief/land.h"
#include "relief/level.h"

#include <optional>

namespace tafoni::relief {

/// What differs from place to place in a level.
struct Conditions {
    /// The least slope of a hillside with no runoff, if there is any uplift.
    std::optional<Field<float>> steepness;
    /// Nodes where no new lake or inlet may begin.
    Region spared;
};

/// What `drain_child` must be given to get `region` right. It is wrong near its edges.
Region with_apron(const Level& level, const Neighbourhood& neighbourhood, const Region& region);

/// The parents that it reads.
Region parents_of(const Region& children);

/// Completes `child`, whose ground, runoff and firmness have been interpolated from `parent`.
void drain_child(const Level& level, const Conditions& conditions, const Land& parent, Land& child);

}  // namespace tafoni::relief
