#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

namespace tafoni::terrain {

/// Triangles over every cell with a wet corner, from X = Z = 0. `levels` is NaN where it is dry. The mesh
/// runs on under the bank, so the shore is wherever the two meshes cross.
Mesh water_mesh(GridView<const float> ground, GridView<const float> levels, double spacing,
                const Context& context);

}  // namespace tafoni::terrain
