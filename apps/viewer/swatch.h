// Shows a material's maps as a piece of ground.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/asset/texture_set.h>

namespace tafoni::viewer {

/// One tile, displaced by its heights.
Scene swatch_of(const TextureSet& maps);

}  // namespace tafoni::viewer
