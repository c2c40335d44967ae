// Limits on an asset's levels of detail and texture size.
#pragma once

#include <span>

namespace tafoni {

/// The smallest texture width, other than 0 for no textures.
inline constexpr int min_pixels = 64;

/// Throws an Error of kind `bad_value` unless the triangle budgets, one for each level of detail, are few
/// enough and descend, and the texture width `pixels` is 0 or at least `min_pixels`.
void check_detail(std::span<const int> triangles, int pixels);

}  // namespace tafoni
