// The layers (named outputs) that turn a window of terrain into a game's level: masks, materials and their
// textures, and water.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "product/texture_layers.h"

namespace tafoni {

/// `infos`, followed by those of these layers.
std::vector<LayerInfo> with_level_layer_infos(std::vector<LayerInfo> infos);

std::vector<Layer> level_layers(const terrain::WindowMaps& maps, const SharedTextures& textures);

/// The same layers where there is no window. Asking for one reports `reason`.
std::vector<Layer> unavailable_level_layers(std::string_view reason);

}  // namespace tafoni
