#pragma once

#include <tafoni/asset/surface.h>

namespace tafoni {

inline constexpr int tile_samples = tile_cells + 1;

/// With its samples unset, and no verticals.
inline TileLook blank_look() {
    return {.heights = {tile_samples, tile_samples},
            .color = {tile_samples, tile_samples},
            .normals = {tile_samples, tile_samples},
            .depths = {tile_samples, tile_samples}};
}

inline Pixel look_color(Pixel color, bool is_open_water) {
    color.alpha = is_open_water ? 255 : 0;
    return color;
}

/// `normal` is of unit length.
inline Pixel look_normal(const glm::vec3& normal) {
    const auto channel = [](float part) {
        return static_cast<std::uint8_t>(static_cast<int>(part * 127.5F + 128));
    };
    return {channel(normal.x), channel(normal.y), channel(normal.z), 255};
}

}  // namespace tafoni
