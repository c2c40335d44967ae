// A picture of terrain or of a planet that goes on to the horizon. It shows what the streamer would draw from
// the same camera.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "product/texture_layers.h"
#include "product/viewpoint.h"

namespace tafoni {

/// The memory that such a picture takes at its coarsest.
inline constexpr std::size_t least_land_shot_bytes = std::size_t{850} << 20;

/// `terrain` and `textures` give the ground near the camera its detail.
Shot land_shot(const Land& land, const Viewpoint& viewpoint, const Terrain& terrain,
               const GroundTextures& textures, const Context& context);

/// Gives `land` its `textures` and `standpoint`, which are those of a window of `terrain`.
Land with_close_view(Land land, const Terrain& terrain, const Window& window, int texture_pixels);

}  // namespace tafoni
