// A plant's textures.
#pragma once

#include <tafoni/asset/scene.h>

#include "plant/habit.h"

namespace tafoni::plant {

/// A texel of foliage, in linear light. Its normal is in tangent space, of any length.
struct Texel {
    glm::vec3 color = {0, 0, 0};
    float alpha = 0;
    glm::vec3 normal = {0, 0, 1};
};

/// A cut-out material with these maps. Where they are clear they get the mean colour, so that mipmaps have no
/// dark fringe.
Material leaf_material(const Grid<Texel>& texels);

/// Encodes a normal of any length for a normal map.
Pixel tangent_normal_pixel(const glm::vec3& normal);

/// The maps of a plant's sprays, `pixels` wide and high, or a plain colour if that is 0.
Material paint_foliage(const PlantParams& params, int pixels, const Random& random, const Context& context);

/// Tiling maps of bark, `pixels` high and half as wide, or a plain colour if that is 0.
Material paint_bark(const PlantParams& params, int pixels, const Random& random, const Context& context);

}  // namespace tafoni::plant
