// Builds the scene of a terrain window (a regular grid of samples): the ground mesh, its colour texture and
// the water mesh. An *adaptive* ground mesh omits the samples that it can, within a given height error.
#pragma once

#include <tafoni/terrain/layers.h>

#include <span>

namespace tafoni::terrain {

/// A disc of ground on which an object rests. Within it, an adaptive mesh may err by at most `tolerance`
/// metres.
struct Footing {
    glm::dvec2 at = {0, 0};  ///< The centre's world X and Z.
    double radius = 0;       ///< Metres.
    double tolerance = 0;
};

/// The scene of `window`, with positions relative to the window's origin. `color` is the ground's texture, or
/// null to have it computed. The mesh is refined further under `footings`.
Scene build_scene(std::shared_ptr<const Image> color, const Terrain& terrain, const Window& window,
                  const GroundDetail& detail, const Context& context, std::span<const Footing> footings = {});

}  // namespace tafoni::terrain
