// Instance lists, meshes and previews of the stones in a window (a rectangular grid of terrain samples). To
// seat a stone is to raise or lower it until it rests on the ground.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/scatter/scatter.h>
#include <tafoni/terrain/terrain.h>

namespace tafoni {

/// Seats stones on the triangles of the window's mesh. Their X and Z must be the terrain's, and within the
/// window.
void seat_on_window(const Scatter& scatter, std::span<Stone> stones, const Terrain& terrain,
                    const Window& window, const Context& context = {});

/// Seats stones on a mesh that has no overhangs, and whose (0, 0, 0) lies at `origin`. Stones outside the
/// mesh are not moved.
void seat_on_mesh(const Scatter& scatter, std::span<Stone> stones, const Mesh& ground,
                  const glm::dvec3& origin, const Context& context = {});

/// All of the scatter's models, with their textures.
std::vector<Model> painted_models(const Scatter& scatter, const Context& context = {});
/// The same, but the models whose indices are not among `used` have no textures.
std::vector<Model> painted_models(const Scatter& scatter, std::span<const int> used,
                                  const Context& context = {});

Placements placements_of(const Scatter& scatter, std::span<const Stone> stones);

/// Adds a node for each stone, named after its model and id. The stones come largest first, and the later
/// ones get coarser levels of `models`.
void add_stones(Scene& scene, std::span<const Stone> stones, std::span<const Model> models);

/// Adds an unnamed node for each stone, with the level of `models` that suits its size in the picture.
void add_stones(Shot& shot, std::span<const Stone> stones, std::span<const Model> models);

/// Rasterises the stones, seen from above, into the map's heights and colours.
void add_stones(ReliefMap& map, std::span<const Stone> stones, std::span<const Model> models);

}  // namespace tafoni
