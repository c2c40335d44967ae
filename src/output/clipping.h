#pragma once

#include <tafoni/recipe/recipe.h>

#include <cstdint>

namespace tafoni {

/// For a window whose 16-bit heights clipped so many samples. If its range is one that Tafoni chose for
/// another window, and it loses more than a sliver, throws an Error of kind `bad_value` that names the range
/// to give.
void check_clipping(const Recipe& recipe, const Product& product, std::int64_t clipped,
                    const Context& context);

}  // namespace tafoni
