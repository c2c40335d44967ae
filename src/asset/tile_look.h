// Helpers for filling a `TileLook`: the height, colour and normal textures of a streamed tile.
#pragma once

#include <tafoni/asset/surface.h>

namespace tafoni {

inline constexpr int tile_samples = tile_cells + 1;  ///< Samples along a tile's side.

inline constexpr int material_samples = tile_cells / 2 + 1;  ///< Along a side of `TileLook::materials`.

/// A water texel's alpha is the square root of its depth in metres, times this.
inline constexpr float water_code_scale = 32;
inline constexpr Pixel dry_water_texel = {128, 128, 128, 0};

enum class LookDetail { colors, materials };

/// A `TileLook` with uninitialised grids. `verticals`, which only spheres need, stays empty.
inline TileLook blank_look(LookDetail detail) {
    const int material_side = detail == LookDetail::materials ? material_samples : 0;
    return {.heights = {tile_samples, tile_samples},
            .color = {tile_samples, tile_samples},
            .normals = {tile_samples, tile_samples},
            .depths = {tile_samples, tile_samples},
            .materials = {material_side, material_side}};
}

/// Stores the water mask in alpha.
inline Pixel look_color(Pixel color, bool is_open_water) {
    color.alpha = is_open_water ? 255 : 0;
    return color;
}

/// Encodes a unit normal in 8 bits a component, mapping -1..1 to 0..255.
inline Pixel look_normal(const glm::vec3& normal) {
    // round((part + 1) * 127.5): the extra 0.5 in 128 makes the truncation round.
    const auto channel = [](float part) {
        return static_cast<std::uint8_t>(static_cast<int>(part * 127.5F + 128));
    };
    return {channel(normal.x), channel(normal.y), channel(normal.z), 255};
}

}  // namespace tafoni
