// Shrinks pictures.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/asset/raster_source.h>

namespace tafoni::render {

/// The picture with at most `side` pixels on its longer side, by a box filter in linear light. It is read in
/// strips, so it may be larger than memory.
Image thumbnail_of(const RasterSource<Pixel>& picture, int side, const Context& context);

}  // namespace tafoni::render
