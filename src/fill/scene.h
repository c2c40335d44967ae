#pragma once

#include <tafoni/fill/layers.h>

#include <limits>

namespace tafoni::fill {

inline constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

/// As `fill_scene`, with a limit on shapes too.
Scene scene_of(const Filling& filling, const FillLook& look, const Context& context, std::size_t most_shapes,
               std::size_t most_vertices);

}  // namespace tafoni::fill
