// A planet's raster layers, and the helpers that they share. A `Projection` gives the direction from the
// planet's centre to each pixel, and its `pitch` is a pixel's width in radians. Rasters are computed in
// *blocks*: rectangles of pixels, each sampled as one batch.
#pragma once

#include <tafoni/planet/layers.h>

#include "asset/blocks.h"
#include "planet/samples.h"

namespace tafoni::planet {

/// The block size of rasters, small enough that a block's samples stay in the processor's cache.
inline constexpr Extent<int> map_block_size = {96, 96};

/// Takes `samples_per_axis` x `samples_per_axis` samples spread evenly over each pixel of `block`. They are
/// ordered as the first sample of every pixel, row by row, then the second, and so on.
SurfaceSamples sample_block(const Planet& planet, const Projection& map, const Block& block,
                            int samples_per_axis = 1);

/// The factor on slopes in a normal map: `requested`, or else one that makes up for the relief that pixels of
/// this size smooth away.
double bump_factor(const Planet& planet, const Projection& map, std::optional<double> requested);

/// Splits a block between the faces of a cube map. Faces that meet in the map lie far apart on the planet,
/// and one batch across two would read all the ground between them.
std::vector<Block> split_at_cube_faces(const Projection& map, const Block& block);

/// Colours and normals are supersampled where a pixel covers several cells of the planet's coarsest tiles.
int color_samples_per_axis(const Planet& planet, const Projection& map);

/// The occlusion-roughness-metalness map. Green is the roughness, which is low on open water.
RasterSource<Pixel> orm_raster(const Planet& planet, const Projection& map);

}  // namespace tafoni::planet
