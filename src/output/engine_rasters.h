// Adapts the rasters of a terrain to a game engine: tiling, flipping, quantisation and channel layout. The
// layers concerned are heightmaps, textures and the splat map ("weights"), whose RGBA channels weigh rock,
// plants, soil and snow. A layer is a function that makes its raster. The functions here wrap it in another,
// so nothing is computed until the files are written.
#pragma once

#include "output/plan.h"
#include "output/tiling.h"

namespace tafoni {

/// The range that an engine's 16-bit heights span. Never empty, since flat ground would otherwise get a scale
/// of 0.
Range engine_range(const RasterSource<float>& heights, const Context& context);

/// Replaces `whole`, the planned file of an entire raster, with one file for each tile, and for each splat
/// channel if the engine takes them separately. Throws if a row of tiles must be buffered and does not fit
/// the memory budget.
std::vector<PlannedFile> tile_files(const PlannedFile& whole, const EngineRules& engine,
                                    std::span<const EngineTile> tiles, const Context& context);

/// Converts a normal map from green up (OpenGL) to green down (DirectX). The layer must be a raster of
/// pixels.
void flip_normal_green(Layer& normals);

}  // namespace tafoni
