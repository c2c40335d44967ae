// The rules that the scalar and the SIMD passes over the ground's cover share.
#pragma once

#include "relief/biomes.h"

#include <glm/vec3.hpp>

namespace tafoni::relief {

/// What a biome is chosen from, as in `GroundCover`.
struct DominantCover {
    float snow, rock, debris, beach, trees, grass, moisture, temperature, conifers;
};

Biome biome_of(const BiomeSample& sample, const DominantCover& cover);

/// The colour of an airless world's ground, in sRGB from 0 to 255.
glm::vec3 regolith_color(const BiomeSample& sample);

}  // namespace tafoni::relief
