// Shading that the renderers share: the specular highlight, and tone mapping.
#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

namespace tafoni::render {

/// The Fresnel reflectance of glass and stone at normal incidence (F0).
inline constexpr float dielectric_f0 = 0.04F;

/// The fraction of the sun's light that a dielectric reflects specularly, by the GGX distribution. `n_dot_h`
/// is the cosine between the normal and the half vector of the sun and the eye.
float ggx_specular(float n_dot_h, float roughness);

/// Compresses the highlights of a linear radiance smoothly towards 1, and encodes the result as sRGB.
Pixel tone_map(const glm::vec3& radiance);

}  // namespace tafoni::render
