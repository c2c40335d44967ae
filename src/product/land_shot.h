// A picture of terrain or of a planet that goes on to the horizon. It shows what the streamer would draw from
// the same camera.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "product/texture_layers.h"
#include "product/viewpoint.h"

namespace tafoni {

/// The land that a window lies on.
struct WindowLand {
    Land land;
    /// The point of `land` at height 0 for an X and Z of the window's terrain.
    std::function<glm::dvec3(const glm::dvec2& place)> place_of;
};

/// The memory that such a picture takes at its coarsest.
inline constexpr std::size_t least_land_shot_bytes = std::size_t{850} << 20;

/// `terrain` and `textures` give the ground near the camera its detail.
Shot land_shot(const WindowLand& window_land, const Viewpoint& viewpoint, const PictureParams& params,
               const Terrain& terrain, const GroundTextures& textures, const Context& context);

}  // namespace tafoni
