// The ray-traced preview of any scene.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/asset/shot.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// Ray-traces the shot, with the sun's shadows and the sky's occlusion. A material that is not opaque is
/// drawn as water or glass: it mirrors the sky and casts no shadow.
Image render_perspective(const Shot& shot, const Context& context = {});

}  // namespace tafoni
