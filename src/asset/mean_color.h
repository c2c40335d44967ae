// The mean colour of an sRGB image, in linear light.
#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

namespace tafoni {

glm::vec3 mean_color(const Image& image);

/// Scales each channel so that the mean is `target`, but for what is clipped at white.
void match_mean_color(const glm::vec3& target, Image& image);

}  // namespace tafoni
