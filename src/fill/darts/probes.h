// Probes are a few balls inside a shape. If one hits an earlier shape, a trial position (dart) is rejected
// without a full overlap test. The same probes serve a whole batch: a run of shapes of nearly one size.
#pragma once

#include "fill/prototype.h"

namespace tafoni::fill {

/// Unless all shapes are circles or spheres, a batch's largest scale is at most this many times its smallest.
inline constexpr double max_batch_scale_ratio = 1.06;

/// Chooses the probes of a prototype (a unit-sized shape), most useful first. Their centres are relative to
/// the centre of its largest inscribed ball, which is the point that a dart positions.
///
/// Each probe stays inside the prototype as that is scaled about the same point by any factor from 1 to
/// `max_batch_scale_ratio`. Being inside only the batch's smallest shape would not be enough, since a small
/// ring can hit an obstacle that a larger ring encircles.
std::vector<Ball> probes_of(const Prototype& prototype, int dimensions);

}  // namespace tafoni::fill
