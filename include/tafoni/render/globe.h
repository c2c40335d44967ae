// The preview of a planet.
#pragma once

#include <tafoni/asset/globe_view.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// Draws the view's hemispheres side by side against space, in sunlight from the upper left. The image's bits
/// may vary between systems.
Image render_globe(const GlobeView& view, const Context& context = {});

}  // namespace tafoni
