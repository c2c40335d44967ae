// The ground's tiling textures as a layer, and as the close-up detail of a mesh.
#pragma once

#include "product/ground_textures.h"
#include "terrain/window_maps.h"

namespace tafoni {

using SharedTextures = std::shared_ptr<const GroundTextures>;

/// The layer "textures": a sample of each set in one picture or, in a folder, every map and the tiles' sizes.
Layer textures_layer(const SharedTextures& textures);

/// The textures of every material.
std::vector<GroundTexture> paint_all(const GroundTextures& textures, const Context& context);

/// The dominant material at each sample of the window, and the textures of those that occur.
Splat splat_of(const terrain::WindowMaps& maps, const GroundTextures& textures, const Context& context);

}  // namespace tafoni
