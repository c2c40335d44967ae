// What the layers share: a projection's pixels as batches of samples.
#pragma once

#include <tafoni/planet/layers.h>

#include "asset/blocks.h"
#include "planet/samples.h"

namespace tafoni::planet {

/// Small enough that its samples stay in the processor's cache.
inline constexpr Extent<int> map_block = {96, 96};

/// `taps` x `taps` samples spread evenly over each pixel: the first of every pixel, then the second, and so
/// on.
Samples samples_of(const Planet& planet, const Projection& map, const Block& block, int taps = 1);

/// What slopes between pixels so far apart must be multiplied by to look like those of the ground.
double bump_of(const Planet& planet, const Projection& map, std::optional<double> given);

/// Red is east, green north and blue up. Standing water is level.
std::vector<glm::vec3> bumped_normals(const Samples& samples, double bump);

/// Green is the roughness: low on open water.
RasterSource<Pixel> finish_raster(const Planet& planet, const Projection& map);

}  // namespace tafoni::planet
