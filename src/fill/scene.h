// Converts a space filling (a packing of ever smaller shapes) to a scene of instanced meshes.
#pragma once

#include <tafoni/fill/layers.h>

#include <limits>

namespace tafoni::fill {

inline constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// A node for each shape, largest first. Stops at `max_shapes`, before the drawn vertices exceed
/// `max_vertices`, or at the first shape too small for 32-bit floats to keep apart from its neighbours.
Scene scene_of(const Filling& filling, const FillLook& look, const Context& context, std::size_t max_shapes,
               std::size_t max_vertices);

}  // namespace tafoni::fill
