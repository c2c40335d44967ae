#pragma once

#include <tafoni/planet/layers.h>

namespace tafoni::planet {

/// `globe_scene` with its equirectangular maps already read. Any that is null is read here.
Scene scene_with(std::shared_ptr<const Image> color, std::shared_ptr<const Image> normal,
                 const Planet& planet, const GlobeParams& globe, const Context& context);

}  // namespace tafoni::planet
