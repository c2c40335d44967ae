// The preview of a PBR texture set.
#pragma once

#include <tafoni/asset/texture_set.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// Draws the material from above in sunlight, with shadows and gloss, at one pixel a texel. If the maps tile,
/// so does the image.
Image render_swatch(const TextureSet& maps, const Context& context = {});

}  // namespace tafoni
