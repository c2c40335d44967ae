// Sets up a pile's preview: a patch of ground, and a camera that frames the rocks.
#pragma once

#include <tafoni/asset/shot.h>

#include "pile/ground.h"

namespace tafoni::pile {

/// Returns a `Shot`, which is a scene to render in perspective, with its camera and image size. Each mesh of
/// `rocks` must lie within a radius of 1 of its own origin.
Shot preview_shot(Scene rocks, const GroundSurface& ground);

}  // namespace tafoni::pile
