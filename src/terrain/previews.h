// Helpers for the two preview images of a terrain: a relief map seen from above, and a perspective view. They
// are shared with callers that assemble a preview themselves, for example to show stones on the terrain.
//
// A `Window` is the rectangle of terrain to show, given as a regular grid of height samples.
#pragma once

#include <tafoni/asset/layer.h>

#include "terrain/window_maps.h"

#include <cstddef>

namespace tafoni {

/// The most vertices in the ground mesh of the perspective preview (`terrain_shot`). A larger window is
/// resampled to fit. Objects must be placed on that same resampled grid, or they would float or sink.
inline constexpr std::size_t max_shot_vertices = std::size_t{1025} * 1025;

namespace terrain {

ReliefMap relief_map(const WindowMaps& maps, const Context& context);
Shot terrain_shot(const WindowMaps& maps, const Context& context);

}  // namespace terrain

}  // namespace tafoni
