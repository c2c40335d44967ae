// `Shot`: the input of the ray tracer that renders perspective previews. It is a scene, a camera and a sky.
#pragma once

#include <tafoni/asset/earth.h>
#include <tafoni/asset/ground_material.h>
#include <tafoni/asset/scene.h>
#include <tafoni/asset/texture_set.h>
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

/// A layer of fair-weather cumulus. Lengths are in metres.
struct CloudLayer {
    double cover = 0;  ///< From 0 for a clear sky to 1 for an overcast one.
    double base = 0;   ///< Above the datum.
    double thickness = 1;
    glm::dvec2 offset = {0, 0};  ///< Added to X and Z where the clouds' pattern is read.
};

/// What a picture of open country has besides its meshes. Its camera is at X = Z = 0.
struct Landscape {
    /// What covers one node of ground. Its UVs address these grids as they do its albedo, whose every other
    /// texel they have.
    struct Cover {
        Grid<MaterialWeights> materials;
        Image water;  ///< As `TileMesh::water`.
    };

    /// The scene's first nodes, one for each of these, are the ground. Where their albedo's alpha is 255 they
    /// are water.
    std::vector<Cover> ground;
    /// For each `GroundMaterial`. One without maps is plain.
    std::array<GroundTexture, ground_material_count> textures;
    /// The camera's X and Z in the world, so that the materials stay put when it moves.
    glm::dvec2 camera_place = {0, 0};
    double camera_height = 0;      ///< Above the datum.
    double radius = earth_radius;  ///< Of the sphere that the ground is drawn on.
    double sea_level = 0;
    CloudLayer clouds;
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
