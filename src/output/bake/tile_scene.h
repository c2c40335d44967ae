// Turns one tile of a terrain or a planet into a textured mesh, for export as 3D Tiles. The mesh has a skirt:
// a strip that hangs down from its border, and hides the cracks between LODs.
#pragma once

#include "output/bake/bake_source.h"

namespace tafoni::bake {

/// A tile's mesh has a vertex at every other sample. Its texture has a texel for every sample.
inline constexpr int mesh_stride = 2;

/// A tile's geometric error and skirt depth, in sample spacings. The mesh's true error is far less, but 3D
/// Tiles clients choose the LOD by this figure alone, and their default screen-space error of 16 pixels then
/// spans two texels.
inline constexpr double geometric_error_samples = 8;

/// A scene of one node, positioned in metres from `source.centre()`. The mesh is in a local tangent frame, so
/// that floats suffice and its bounding box is tight.
Scene tile_scene(const BakeSource& source, const TileKey& key);

}  // namespace tafoni::bake
