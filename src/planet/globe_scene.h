// Builds a planet's textured globe from maps that the caller may share with other layers.
#pragma once

#include <tafoni/planet/layers.h>

namespace tafoni::planet {

/// Equirectangular maps. `orm` is used only if the planet has a sea.
struct GlobeTextures {
    RasterSource<Pixel> color;
    RasterSource<Pixel> normal;
    RasterSource<Pixel> orm;
};

GlobeTextures globe_textures(const Planet& planet, const GlobeParams& globe);

Scene textured_globe(const Planet& planet, const GlobeParams& globe, const GlobeTextures& textures,
                     const Context& context);

}  // namespace tafoni::planet
