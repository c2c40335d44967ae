// What the renderers share: how a surface shines, and how light becomes a pixel.
#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

namespace tafoni::render {

/// What glass and stone reflect head on.
inline constexpr float plain_reflectance = 0.04F;

/// The share of the sun's light that such a surface mirrors, by the GGX distribution. `aim` is the cosine
/// between its normal and the direction halfway between the sun and the eye.
float highlight(float aim, float roughness);

/// Rolls off the highlights, and encodes as sRGB.
Pixel develop(const glm::vec3& radiance);

}  // namespace tafoni::render
