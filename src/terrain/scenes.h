// Builds the scene of a terrain window (a regular grid of samples): the ground mesh, its colour texture and
// the water mesh. An *adaptive* ground mesh omits the samples that it can, within a given height error.
#pragma once

#include <tafoni/terrain/layers.h>

#include "terrain/window_maps.h"

#include <span>

namespace tafoni::terrain {

/// A disc of ground on which an object rests. Within it, an adaptive mesh may err by at most `tolerance`
/// metres.
struct Footing {
    glm::dvec2 at = {0, 0};  ///< The centre's world X and Z.
    double radius = 0;       ///< Metres.
    double tolerance = 0;
};

/// The scene of `window`, with positions relative to the window's origin. The mesh and its texture are read
/// from `shared` where that has their samples. The mesh is refined further under `footings`.
Scene build_scene(const WindowMaps& shared, const Window& window, const GroundDetail& detail,
                  const Context& context, std::span<const Footing> footings = {});

/// The samples of the texture that `build_scene` gives the ground.
Window texture_window(const Window& window, const GroundDetail& detail);

}  // namespace tafoni::terrain
