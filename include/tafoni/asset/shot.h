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

/// What a picture of open country has besides its meshes. Its camera is at X = Z = 0.
struct Landscape {
    /// The scene's first nodes, this many, are the ground. Where their albedo's alpha is 255 they are water.
    std::size_t ground_nodes = 0;
    /// The ground's tiling materials, in a square about the camera whose texels are `splat_spacing` metres
    /// wide.
    Splat splat;
    double splat_spacing = 1;
    /// The camera's X and Z in the world, so that the materials stay put when it moves.
    glm::dvec2 camera_place = {0, 0};
};

/// A scene, to be drawn in perspective in sunlight.
struct Shot {
    Scene scene;
    /// By default, a camera that sees all of the scene from the south-east.
    std::optional<Camera> camera;
    Extent<int> pixels = {1280, 720};  ///< The image's width and height.
    /// The distance in metres at which haze hides half of an object's colour. 0 for no haze.
    float haze_distance = 0;
    Sky sky = Sky::day;
    /// The unit vector towards the sun. By default it is to the camera's left, and a little behind.
    std::optional<glm::vec3> sun;
    std::optional<Landscape> landscape;
};

}  // namespace tafoni
