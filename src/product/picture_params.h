// Reads and checks the parameters that aim a picture.
#pragma once

#include <tafoni/recipe/picture_recipe.h>

namespace tafoni {

/// X and Z, if a camera is given.
inline std::optional<glm::dvec2> camera_place(const PictureParams& params) {
    if (!params.camera) return std::nullopt;
    return glm::dvec2(params.camera->front(), params.camera->back());
}

/// Metres above the ground, if those are given too.
inline std::optional<double> camera_height(const PictureParams& params) {
    if (!params.camera || params.camera->size() != 3) return std::nullopt;
    return (*params.camera)[1];
}

/// Throws an Error of kind `bad_value` for a camera or an angle that cannot be.
void check_pictures(const PictureParams& params);

}  // namespace tafoni
