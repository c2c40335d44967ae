// A window as an engine's terrain: whether its importer takes it, and what to type there.
#pragma once

#include "output/engine_space.h"
#include "output/tiling.h"

namespace tafoni {

/// Throws an Error of kind `bad_value` if the import would move the ground or leave holes in it. Remarks on
/// tiles that the importer cannot place.
void check_terrain(const EngineRules& engine, const RasterSource<float>& heights,
                   std::span<const EngineTile> tiles, const RemarkListener& remark);

/// The terrain's facts, tiles and steps.
ImportGuide terrain_guide(const EngineRules& engine, const EngineSpace& space,
                          const RasterSource<float>& heights, std::span<const EngineTile> tiles,
                          const Context& context);

}  // namespace tafoni
