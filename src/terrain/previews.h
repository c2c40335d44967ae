#pragma once

#include <cstddef>

namespace tafoni {

/// The mesh of `terrain_shot` is `coarsened` to this.
inline constexpr std::size_t most_shot_vertices = std::size_t{1025} * 1025;

}  // namespace tafoni
