// A ground material's maps, packed as the ray tracer and the viewer sample them, and the rules that they
// share.
#pragma once

#include <tafoni/asset/ground_material.h>
#include <tafoni/asset/texture_set.h>

namespace tafoni {

/// Each material is also laid larger, by powers of this. That hides its repeats, and shows from afar.
inline constexpr float splat_scale_ratio = 7.3F;
inline constexpr int splat_scale_count = 4;
/// How much of its larger scales each material shows. Rock is alike at any scale, and leaves are not.
inline constexpr std::array<float, ground_material_count> splat_broad_strengths = {
    0.85F, 0.6F, 0.35F, 0.4F, 0.5F, 0.45F, 0.35F, 0.5F, 0.25F};
/// How far a material's albedo follows its height map.
inline constexpr std::array<float, ground_material_count> splat_cavity_strengths = {1.7F, 1.1F, 0.8F, 0, 0.9F,
                                                                                    0,    0,    0,    0};

/// The albedo, with the height in alpha. Heights are made alike in mean and spread, so that no material
/// always prevails.
Image color_and_height(const TextureSet& maps);

/// The normal's red and green, the occlusion and the roughness.
Image slope_occlusion_roughness(const TextureSet& maps);

}  // namespace tafoni
