// A flat slab of stone, baked texel by texel with a rock's relief and material. Swatches and ground textures
// are cut from slabs.
#pragma once

#include "rock/bake_tile.h"
#include "rock/skin/asteroid.h"
#include "rock/skin/relief.h"

#include <functional>

namespace tafoni::rock {

/// The slab lies in the plane Y = 0, centred on the origin, with columns along X and rows along Z. Lengths
/// are in units of about a rock's radius.
struct Slab {
    /// The slab's texels are [first, end).
    glm::ivec2 first;
    glm::ivec2 end;
    float spacing;   ///< The length of stone between neighbouring texels.
    float normal_y;  ///< The upward component of the normal on a rock: 1 on top, 0 on a side.
    SurfaceRelief relief;
    RockShader shader;
    CraterSet craters;
};

/// The other members have a value for each baked sample of `tile`.
struct SlabTile {
    const BakeTile& tile;
    const FloatBatch& heights;
    const Vec3Batch& normals;
    const MaterialBatch& material;
};

/// Calls `store` for tiles that hold each texel once.
void bake_slab(const Slab& slab, const std::function<void(const SlabTile&)>& store);

}  // namespace tafoni::rock
