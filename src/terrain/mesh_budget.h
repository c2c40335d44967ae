// Refuses a terrain mesh that would not fit the memory budget, before any of it is built. A `Window` is a
// regular grid of samples: `window` gives the mesh's vertices, and `texture` its texels.
#pragma once

#include <tafoni/terrain/terrain.h>

namespace tafoni::terrain {

/// The bytes needed apart from the mesh: the terrain's current data, the window's ground and water heights,
/// and the texture.
double bytes_beside_mesh(const Terrain& terrain, const Window& window, const Window& texture);

/// Throws if the mesh would exceed the budget. `max_error` is the height error in metres that an adaptive
/// mesh may have, or 0 for a full grid mesh. The size of an adaptive mesh is estimated by meshing small
/// squares of the window.
void require_mesh_memory(const Terrain& terrain, const Window& window, const Window& texture,
                         double max_error, const Context& context);

}  // namespace tafoni::terrain
