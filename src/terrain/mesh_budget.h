// Refuses a window's mesh that would not fit the memory budget, before any of it is made.
#pragma once

#include <tafoni/terrain/terrain.h>

namespace tafoni::terrain {

/// What the terrain holds now, the heights of the window's ground and water, and the texture.
double bytes_beside_mesh(const Terrain& terrain, const Window& window, const Window& texture);

/// `max_error` is 0 for a mesh of every sample. Any other's size is estimated from small parts of it.
void require_mesh_memory(const Terrain& terrain, const Window& window, const Window& texture,
                         double max_error, const Context& context);

}  // namespace tafoni::terrain
