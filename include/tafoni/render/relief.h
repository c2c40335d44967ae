// The hill-shaded preview of terrain.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/asset/layer.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// Draws the map from above, north up and lit from the north-west, at one pixel a sample.
Image render_relief(const ReliefMap& map, const Context& context = {});

}  // namespace tafoni
