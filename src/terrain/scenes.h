#pragma once

#include <tafoni/terrain/layers.h>

namespace tafoni::terrain {

/// `terrain_scene` with the `color_raster` of its texture already read. If `color` is null, it is read here.
Scene scene_with(std::shared_ptr<const Image> color, const Terrain& terrain, const Window& window,
                 const GroundDetail& detail, const Context& context);

}  // namespace tafoni::terrain
