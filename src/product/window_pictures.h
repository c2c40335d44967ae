// The layers "preview", "perspective" and "eye" of a window of terrain.
#pragma once

#include "product/common_layers.h"
#include "product/land_shot.h"
#include "product/scenery.h"
#include "terrain/window_maps.h"

namespace tafoni {

inline constexpr std::size_t max_preview_pixels = std::size_t{2049} * 2049;

/// What a window's pictures show besides its own layers.
struct WindowPictures {
    Land land;
    Scenery scenery;
};

ReliefMap top_down_preview(const terrain::WindowMaps& maps, const std::optional<WindowStones>& stones,
                           const Scenery& scenery, Request request);
Shot perspective_of(const terrain::WindowMaps& maps, const WindowPictures& pictures,
                    const GroundTextures& textures, Request request);
Shot eye_view_of(const terrain::WindowMaps& maps, const WindowPictures& pictures,
                 const GroundTextures& textures, Request request);

}  // namespace tafoni
