// Describes the part of a world that a run shows, such as "512 x 512 m from 0,0", for the manifest and for
// messages. The text is the same for the same ground, whatever its resolution, and whether it was typed or
// chosen automatically.
#pragma once

#include <tafoni/recipe/recipe.h>

namespace tafoni::folder {

/// Empty unless the product is a terrain or a planet.
std::string window_text(const Recipe& recipe, const Product& product, const Context& context);

/// The same for a saved recipe, without running it. Empty if only running it would tell.
std::string saved_window_text(Recipe recipe);

}  // namespace tafoni::folder
