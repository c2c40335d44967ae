// One tile of ground as a textured mesh.
#pragma once

#include "output/bake/ground.h"

namespace tafoni::bake {

/// A mesh has a vertex at every other sample. Its texture has them all.
inline constexpr int mesh_stride = 2;

/// In samples: what a tile may be off by, and so how deep its skirt hangs. The shape is off by far less, but
/// readers refine by this figure alone, and their usual 16 pixels of error then span two texels.
inline constexpr double error_samples = 8;

/// One node, about the ground's centre. Its mesh lies flat about its own origin, so that floats suffice and
/// its bounds are tight. A skirt around it hides the cracks between levels.
Scene tile_scene(const Ground& ground, const TileKey& key);

}  // namespace tafoni::bake
