#pragma once

#include <tafoni/asset/globe_view.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// The faces side by side against space, in sunlight from the upper left. Its bits may vary between systems.
Image render_globe(const GlobeView& view, const Context& context = {});

}  // namespace tafoni
