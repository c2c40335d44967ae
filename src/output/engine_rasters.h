// A raster's files as an engine wants them. Nothing is computed until they are written.
#pragma once

#include "output/plan.h"
#include "output/tiling.h"

namespace tafoni {

/// The heights that an engine's 16 bits span. Flat ground would give it a scale of 0.
Range engine_range(const RasterSource<float>& heights, const Context& context);

/// For a window's raster of numbers or pixels: a file for each tile, and for each weight if they are split.
/// Throws if a row of tiles must be held, and does not fit the memory budget.
std::vector<PlannedFile> tile_files(const PlannedFile& whole, const EngineRules& engine,
                                    std::span<const EngineTile> tiles, const Context& context);

/// For any raster of pixels.
void turn_green_down(Layer& normals);

}  // namespace tafoni
