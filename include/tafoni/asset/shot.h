// `Shot`: the input of the ray tracer that renders perspective previews. It is a scene, a camera and a sky.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/bounds.h>

#include <glm/vec3.hpp>

#include <optional>

namespace tafoni {

/// In the scene's own coordinates, with Y up.
struct Camera {
    glm::vec3 eye = {0, 0, 1};
    glm::vec3 target = {0, 0, 0};
    /// From the picture's top to its bottom, in degrees.
    float field_of_view = 35;
};

enum class Sky { day, space };

/// A scene, to be drawn in perspective in sunlight.
struct Shot {
    Scene scene;
    /// By default, a camera that sees all of the scene from the south-east.
    std::optional<Camera> camera;
    Extent<int> pixels = {1280, 720};  ///< The image's width and height.
    /// The distance in metres at which haze hides half of an object's colour. 0 for no haze.
    float haze_distance = 0;
    Sky sky = Sky::day;
};

}  // namespace tafoni
