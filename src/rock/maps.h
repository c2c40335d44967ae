// A rock's PBR texture maps, and how baked tiles are stored in them.
#pragma once

#include <tafoni/core/context.h>

#include "rock/bake_tile.h"

namespace tafoni::rock {

/// Throws unless `PbrMaps`, plus `working_bytes` per texel, fit the memory budget.
void require_memory_to_bake(int pixels, std::size_t working_bytes, const Context& context);

/// Square maps of sRGB albedo, tangent-space normals, and ORM (occlusion, roughness, metalness).
struct PbrMaps {
    static constexpr std::size_t texel_bytes = 3 * sizeof(Pixel);

    explicit PbrMaps(int pixels) : albedo(pixels, pixels), normal(pixels, pixels), orm(pixels, pixels) {}

    /// Stores the tile's baked samples. `normals` are in tangent space, with X along the tangent and Y along
    /// the mesh's normal.
    void store(const BakeTile& tile, const Vec3Batch& normals, const MaterialBatch& material);

    /// Moves the maps into a material. A `flat` material has no normal map.
    Material material(bool flat) &&;

    Image albedo;
    Image normal;
    Image orm;
};

}  // namespace tafoni::rock
