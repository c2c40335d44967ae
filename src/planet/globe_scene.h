// Builds a planet's textured globe from maps that the caller may have computed already.
#pragma once

#include <tafoni/planet/layers.h>

namespace tafoni::planet {

/// The globe's mesh and material. `color` and `normal` are its equirectangular textures; either may be null,
/// and is then computed here.
Scene globe_scene_with_maps(std::shared_ptr<const Image> color, std::shared_ptr<const Image> normal,
                            const Planet& planet, const GlobeParams& globe, const Context& context);

}  // namespace tafoni::planet
