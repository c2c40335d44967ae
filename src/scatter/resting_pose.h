// The pose of a stone at rest: its rotation, and how deep it lies in the ground. Y is up in model space.
#pragma once

#include <tafoni/scatter/scatter.h>

#include "core/vector_math.h"

#include <array>
#include <cmath>

namespace tafoni::scatter {

/// Six points in model space that are tested against the terrain when a stone is set down. All have the same
/// Y: the level up to which the model is buried in flat ground. Their X and Z are those of the model's
/// origin, of its lowest vertex, and of the middle of each side of its base's bounding box.
using ContactPoints = std::array<glm::dvec3, 6>;

/// `sink` is the fraction of the mesh's height that is to be buried in level ground.
ContactPoints contact_points_of(const Mesh& mesh, double sink);

/// The shortest rotation between two unit vectors that are not opposite.
glm::dquat rotation_between(const glm::dvec3& from, const glm::dvec3& to);

/// A random rotation from model to world space. The stone is yawed, tilted by up to `tumble` degrees,
/// and yawed again. Its up axis is then aligned with mix(vertical, normal, lean), where `normal` is that
/// of the ground. `u` holds three uniform random numbers in [0, 1): x for the second yaw, y for the first,
/// and z for the tilt.
glm::dquat resting_rotation(double lean, double tumble, const glm::dvec3& vertical, const glm::dvec3& normal,
                            const glm::dvec3& u);

/// Interpolates `height(column, row)` at the fractions `t` across a grid cell, on the two triangles whose
/// shared edge runs from north-east to south-west. Columns run east and rows south.
template <class Height>
double interpolate_triangles(const glm::ivec2& cell, const glm::dvec2& t, const Height& height) {
    const double north_east = height(cell.x + 1, cell.y);
    const double south_west = height(cell.x, cell.y + 1);
    if (t.x + t.y <= 1) {
        const double north_west = height(cell.x, cell.y);
        return north_west + (north_east - north_west) * t.x + (south_west - north_west) * t.y;
    }
    const double south_east = height(cell.x + 1, cell.y + 1);
    return south_east + (south_west - south_east) * (1 - t.x) + (north_east - south_east) * (1 - t.y);
}

/// Returns the height of a stone's origin at which one contact point is on the ground and none is above it.
/// Returns NaN if `ground_height(position)` is NaN under every contact point.
template <class HeightAt>
double seated_height(const ContactPoints& contact_points, const Transform& stone, const glm::dvec3& vertical,
                     const HeightAt& ground_height) {
    double height = NAN;
    for (const glm::dvec3& contact : contact_points) {
        const glm::dvec3 offset = stone.rotation * contact * stone.scale;
        const double touching_height =
            ground_height(stone.translation + offset) - math::dot(offset, vertical);
        if (touching_height < height || std::isnan(height)) height = touching_height;
    }
    return height;
}

}  // namespace tafoni::scatter
