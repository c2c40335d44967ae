// The tiling textures of a terrain's materials. Each is a preset of the generator "fill", in the terrain's
// own rock and climate.
#pragma once

#include <tafoni/asset/ground_material.h>
#include <tafoni/asset/layer.h>
#include <tafoni/terrain/terrain.h>

#include "core/cache.h"

#include <span>

namespace tafoni {

/// Makes each set when it is first asked for, and keeps it while there is room.
class GroundTextures {
public:
    /// `pixels` is their width. Throws unless it is 0, for none, or at least 64.
    GroundTextures(Terrain terrain, int pixels, const Context& context);

    [[nodiscard]] int pixels() const { return pixels_; }
    /// The metres after which a material's textures repeat.
    [[nodiscard]] static double tile_size(GroundMaterial material);

    /// Makes several sets side by side, if there is room to keep them all.
    void prepare(std::span<const GroundMaterial> materials, const Context& context) const;
    [[nodiscard]] std::shared_ptr<const TextureSet> at(GroundMaterial material, const Context& context) const;

private:
    struct KeptSet : TextureSet {
        [[nodiscard]] std::size_t bytes() const;
    };

    Terrain terrain_;
    int pixels_;
    std::size_t cache_bytes_;
    mutable Cache<GroundMaterial, KeptSet> sets_;
};

/// Occlusion in red, roughness in green, and no metal in blue.
Image packed_orm(const TextureSet& maps);

}  // namespace tafoni
