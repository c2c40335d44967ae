#pragma once

#include <tafoni/asset/shot.h>

#include "pile/ground.h"

namespace tafoni::pile {

/// Puts rocks, each within a radius of 1 of its own origin, on their ground and in front of a camera.
Shot staged(Scene rocks, const Ground& ground);

}  // namespace tafoni::pile
