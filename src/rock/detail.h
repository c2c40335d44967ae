#pragma once

#include <span>

namespace tafoni::rock {

/// Of maps, where there are any.
inline constexpr int least_pixels = 64;

/// Throws an Error of kind `bad_value` for levels of detail or a width of maps that cannot be used.
void check_detail(std::span<const int> triangles, int pixels);

/// What painting a rock asks of the memory budget.
std::size_t bytes_to_paint(int pixels);

}  // namespace tafoni::rock
