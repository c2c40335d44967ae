// Guards against clipping in 16-bit heightmaps. A saved recipe (a file of parameters) records the height
// range that Tafoni chose for one window, a rectangle of the terrain. Other windows made from that recipe
// reuse the range so that their edges match, but they may have higher peaks or lower valleys.
#pragma once

#include <tafoni/recipe/recipe.h>

#include <cstdint>

namespace tafoni {

/// Throws an Error of kind `bad_value`, which suggests a wider range, if the range was chosen automatically
/// and clips more than a negligible amount. `clipped_samples` counts the heights that fell outside it.
void check_clipping(const Recipe& recipe, const Product& product, std::int64_t clipped_samples,
                    const Context& context);

}  // namespace tafoni
