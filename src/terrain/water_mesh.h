// Meshes the surface of seas, lakes and wide rivers.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

namespace tafoni::terrain {

/// Covers every grid cell that has a wet corner. Samples are `spacing` metres apart, with columns along X and
/// rows along Z from X = Z = 0. `surface` is the water's height, or NaN where it is dry. The mesh extends
/// under the bank, so the shoreline is wherever it crosses the ground mesh.
Mesh water_mesh(GridView<const float> ground, GridView<const float> surface, double spacing,
                const Context& context);

std::shared_ptr<const Material> water_material();

}  // namespace tafoni::terrain
