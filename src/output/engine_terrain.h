// Checks that a game engine's terrain importer accepts a heightmap, and works out the settings to type into
// it. `tiles` are the rectangles into which the heightmap is cut, row by row from the north-west.
#pragma once

#include "output/engine_space.h"
#include "output/tiling.h"

namespace tafoni {

/// Throws an Error of kind `bad_value` if the import would move the ground or leave holes in it. Warns
/// through `remark` of tiles that the importer cannot place.
void check_terrain(const EngineRules& engine, const RasterSource<float>& heights,
                   std::span<const EngineTile> tiles, const RemarkListener& remark);

/// The terrain's part of the import guide (IMPORT.txt): settings, tile positions and instructions.
ImportGuide terrain_guide(const EngineRules& engine, const EngineSpace& space,
                          const RasterSource<float>& heights, std::span<const EngineTile> tiles,
                          const Context& context);

}  // namespace tafoni
