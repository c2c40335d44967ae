// Packs a terrain's material weights and textures into the files that a game engine takes. Both layers have a
// part for each file, and the functions here rewrite those parts, so nothing is computed until they are
// written.
#pragma once

#include <tafoni/asset/layer.h>

#include "output/engines.h"

namespace tafoni {

void pack_materials(const EngineRules& engine, Layer& materials);
void pack_textures(const EngineRules& engine, Layer& textures);

}  // namespace tafoni
