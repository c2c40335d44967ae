#pragma once

#include <tafoni/asset/surface.h>

#include <glm/mat2x3.hpp>

namespace tafoni::scatter {

/// The metres from each sample to the shore, negative in the water. They are infinite where it is more than
/// `reach` samples away. The columns of `steps` lead to the next sample in a row, and in a column.
Grid<float> shore_distances(const Grid<Habitat>& survey, int reach, const glm::dmat2x3& steps);

}  // namespace tafoni::scatter
