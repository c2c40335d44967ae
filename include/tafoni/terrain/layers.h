// What can be made of a window onto a terrain. Rasters are computed as they are read, and keep the terrain
// alive.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/terrain/terrain.h>

#include <cstddef>

namespace tafoni {

RasterSource<float> height_raster(const Terrain& terrain, const Window& window);

/// Red is east, green is north and blue is up: glTF's convention for a texture laid on flat ground.
RasterSource<Pixel> normal_raster(const Terrain& terrain, const Window& window);

/// One vertex a sample. The scene's origin is the window's north-west sample at height 0.
Scene terrain_scene(const Terrain& terrain, const Window& window, const Context& context = {});

/// The ground and its water, coloured, for a preview.
ReliefMap relief_map(const Terrain& terrain, const Window& window, const Context& context = {});

/// The same ground with its spacing doubled until it has about `most_samples` samples at most.
Window coarsened(const Window& window, std::size_t most_samples);

}  // namespace tafoni
