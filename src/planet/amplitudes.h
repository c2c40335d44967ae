// The tuning of midpoint displacement for the `classic` and `fractal` planet methods. The planet is an
// icosphere: level 0 is the icosahedron, and each *level* halves the edges and adds random offsets to the
// heights.
#pragma once

#include "planet/fractal.h"
#include "planet/scale.h"

namespace tafoni::planet {

/// The interpolation, amplitude and random stream of each level. The `eroded` method uses the steps of
/// `fractal` down to the base level, where its erosion begins.
RefinementSchedule displacement_steps(const PlanetParams& params, const PlanetScale& scale);

}  // namespace tafoni::planet
