// What a window onto terrain gives, whether that is endless or on a planet.
#pragma once

#include <tafoni/recipe/catalogue.h>
#include <tafoni/terrain/layers.h>

namespace tafoni {

/// Heights whose 16-bit range is the one asked for, or else is measured once however many files need it.
RasterSource<float> with_range(RasterSource<float> heights, std::optional<Range> wanted);

std::vector<Layer> window_layers(const Terrain& terrain, const Window& window,
                                 const RasterSource<float>& heights);

std::vector<Fact> window_facts(const Window& window);

}  // namespace tafoni
