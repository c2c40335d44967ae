// What a window onto terrain gives, whether that is endless or on a planet.
#pragma once

#include <tafoni/recipe/catalogue.h>
#include <tafoni/terrain/layers.h>

#include "recipe/common_layers.h"
#include "recipe/window_stones.h"

namespace tafoni {

/// Heights whose 16-bit range is the one asked for, or else is measured once however many files need it.
RasterSource<float> with_range(RasterSource<float> heights, std::optional<Range> wanted);

/// The window as a recipe saves it, but for its origin, which stays as in `wish`.
WindowParams settled_window(const WindowParams& wish, const Window& window,
                            const RasterSource<float>& heights, const Context& context);

/// The lowest and highest of a few samples: enough to tell whether the window holds land and sea.
Range glimpse_of(const Terrain& terrain, const Window& window, const Context& context);

std::vector<Layer> window_layers(const Terrain& terrain, const Window& window, double max_error,
                                 const RasterSource<float>& heights,
                                 const std::optional<WindowStones>& stones);

Outcome window_outcome(const Window& window, const std::optional<WindowStones>& stones,
                       const Context& context);

}  // namespace tafoni
