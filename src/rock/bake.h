#pragma once

#include <tafoni/core/context.h>

#include "rock/level.h"
#include "rock/maps.h"

namespace tafoni::rock {

/// Maps that make a level look like the whole skin.
Maps bake(const Level& level, const Skin& skin, const Painter& painter, int pixels, const Context& context);

}  // namespace tafoni::rock
