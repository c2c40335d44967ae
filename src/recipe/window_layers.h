// What a window onto terrain gives, whether that is endless or on a planet.
#pragma once

#include <tafoni/recipe/catalogue.h>
#include <tafoni/terrain/layers.h>

#include "recipe/window_stones.h"

namespace tafoni {

/// Heights whose 16-bit range is the one asked for, or else is measured once however many files need it.
RasterSource<float> with_range(RasterSource<float> heights, std::optional<Range> wanted);

std::vector<Layer> window_layers(const Terrain& terrain, const Window& window, double max_error,
                                 const RasterSource<float>& heights,
                                 const std::optional<WindowStones>& stones);

Outcome window_outcome(const Window& window, const std::optional<WindowStones>& stones,
                       const Context& context);

/// A layer that these parameters do not give.
template <class T>
Layer refused(const std::string& name, std::string_view reason) {
    return {.name = name, .make = LayerMaker<T>(), .refusal = "'" + name + "' " + std::string(reason)};
}

}  // namespace tafoni
