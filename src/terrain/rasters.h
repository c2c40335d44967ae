// The raster layers of a window, from maps that they may share. tafoni/terrain/layers.h describes each.
#pragma once

#include <tafoni/terrain/layers.h>

#include "terrain/window_maps.h"

namespace tafoni::terrain {

RasterSource<float> height_raster(const WindowMaps& maps);
RasterSource<Pixel> normal_raster(const WindowMaps& maps);
RasterSource<float> water_raster(const WindowMaps& maps);
RasterSource<float> flow_raster(const WindowMaps& maps);
RasterSource<float> landmark_raster(const WindowMaps& maps);
CategoryMap biome_map(const WindowMaps& maps);
RasterSource<Pixel> weights_raster(const WindowMaps& maps);
RasterSource<Pixel> color_raster(const WindowMaps& maps);
RasterSource<float> mask_raster(const WindowMaps& maps, GroundMask mask);
RasterSource<Pixel> material_raster(const WindowMaps& maps, GroundMaterial material);

/// The `GroundMaterial` of the greatest weight at each sample.
CategoryMap dominant_material_map(const WindowMaps& maps);

}  // namespace tafoni::terrain
