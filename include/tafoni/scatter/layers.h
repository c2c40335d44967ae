// What can be made of the stones in a window onto flat terrain, or onto a landing site.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/scatter/scatter.h>
#include <tafoni/terrain/terrain.h>

namespace tafoni {

/// From the first sample to the last.
Rectangle bounds_of(const Window& window);

/// Beds stones in the triangles of the window's mesh. Their X and Z must be the terrain's, and within the
/// window.
void seat_on_window(const Scatter& scatter, std::span<Stone> stones, const Terrain& terrain,
                    const Window& window, const Context& context = {});

/// Beds stones in any ground that has no overhangs, whose (0, 0, 0) lies at `origin`. Those beside it stay.
void seat_on_mesh(const Scatter& scatter, std::span<Stone> stones, const Mesh& ground,
                  const glm::dvec3& origin, const Context& context = {});

/// All of its models, with their textures.
std::vector<Model> painted_models(const Scatter& scatter, const Context& context = {});

Placements placements_of(const Scatter& scatter, std::span<const Stone> stones);

/// Adds a node for each stone, named after its model and id. The stones come largest first, and the later
/// ones get coarser levels of `models`.
void add_stones(Scene& scene, std::span<const Stone> stones, std::span<const Model> models);

/// Sets the stones into the map's heights and colours, as they are seen from above.
void add_stones(ReliefMap& map, std::span<const Stone> stones, std::span<const Model> models);

}  // namespace tafoni
