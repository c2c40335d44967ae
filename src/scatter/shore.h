// A signed distance field of the shoreline, out to a limited radius, for the rule that keeps scattered stones
// near to or away from water. The input is a grid of `Habitat`s (ground conditions), of which only `is_wet`
// is read.
#pragma once

#include <tafoni/asset/surface.h>

#include "core/vector_math.h"

namespace tafoni::scatter {

/// The metres from each sample to the shore, negative in the water, and infinite where the shore is more than
/// `radius` samples away. The columns of `steps` are the vectors to the next sample in a row and in a column.
Grid<float> shore_distances(const Grid<Habitat>& habitats, int radius, const glm::dmat2x3& steps);

}  // namespace tafoni::scatter
