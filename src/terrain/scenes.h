#pragma once

#include <tafoni/terrain/layers.h>

#include <span>

namespace tafoni::terrain {

/// Ground that something rests on, where a mesh may stray by no more than `tolerance`.
struct Footing {
    glm::dvec2 at = {0, 0};
    double radius = 0;
    double tolerance = 0;
};

/// `terrain_scene` with the `color_raster` of its texture already read. If `color` is null, it is read here.
Scene scene_with(std::shared_ptr<const Image> color, const Terrain& terrain, const Window& window,
                 const GroundDetail& detail, const Context& context, std::span<const Footing> footings = {});

}  // namespace tafoni::terrain
