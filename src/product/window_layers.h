// The layers (named outputs) of a window: a rectangular grid of samples of endless terrain, or of a landing
// site on a planet.
#pragma once

#include <tafoni/recipe/catalogue.h>
#include <tafoni/terrain/layers.h>

#include "product/common_layers.h"
#include "product/window_pictures.h"
#include "terrain/window_maps.h"

namespace tafoni {

/// Sets the range of heights that 16-bit files span: `wanted`, or else the raster's own, which is measured
/// once however many files need it.
RasterSource<float> with_output_range(RasterSource<float> heights, std::optional<Range> wanted);

/// The window's parameters as a recipe saves them, with automatic values written in. The origin stays as in
/// `requested`.
WindowParams window_to_save(const WindowParams& requested, const Window& window,
                            const RasterSource<float>& heights, const Context& context);

/// The lowest and highest of a few samples: enough to tell whether the window holds land and sea.
Range coarse_height_range(const Terrain& terrain, const Window& window, const Context& context);

/// Every layer of the window. `params` are as the user gave them, and `heights` comes from
/// `with_output_range`.
std::vector<Layer> window_layers(const terrain::WindowMaps& maps, const WindowParams& params,
                                 const RasterSource<float>& heights,
                                 const std::optional<WindowStones>& stones, const WindowPictures& pictures,
                                 const Context& context);

/// The report: the window's samples, spacing, size and origin, its stones and its landmarks.
Outcome window_outcome(const Window& window, const std::optional<WindowStones>& stones,
                       const std::vector<LandmarkReport>& landmarks, const Context& context);

/// What the user should know of the landmarks in the window, of so many `listed` in the recipe.
std::vector<std::string> warnings_of(const std::vector<LandmarkReport>& landmarks, std::size_t listed);

}  // namespace tafoni
