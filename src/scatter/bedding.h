// How a stone is turned, and how deep it lies.
#pragma once

#include <tafoni/scatter/scatter.h>

#include <glm/gtc/quaternion.hpp>

#include <array>
#include <cmath>

namespace tafoni::scatter {

/// Points of a model that must not be above the ground: the middle of its base, its lowest vertex, and the
/// base's four sides.
using Feet = std::array<glm::dvec3, 6>;

/// `sink` is the share of its height that is to lie in level ground.
Feet feet_of(const Mesh& mesh, double sink);

/// The shortest turn between two unit vectors that are not opposite.
glm::dquat turn_between(const glm::dvec3& from, const glm::dvec3& to);

/// `chances` run from 0 to 1.
glm::dquat resting_turn(const ScatterLook& look, const glm::dvec3& vertical, const glm::dvec3& normal,
                        const glm::dvec3& chances);

/// On a cell's two triangles, which meet from north-east to south-west. `height` takes a column and a row.
template <class Height>
double on_triangles(const glm::ivec2& cell, const glm::dvec2& share, const Height& height) {
    const double east = height(cell.x + 1, cell.y);
    const double south = height(cell.x, cell.y + 1);
    if (share.x + share.y <= 1) {
        const double first = height(cell.x, cell.y);
        return first + (east - first) * share.x + (south - first) * share.y;
    }
    const double last = height(cell.x + 1, cell.y + 1);
    return last + (south - last) * (1 - share.x) + (east - last) * (1 - share.y);
}

/// The height of the stone's origin at which one foot is on the ground, and none above it. NaN if the ground
/// is known under none.
template <class Ground>
double bedded_height(const Feet& feet, const Transform& stone, const glm::dvec3& vertical,
                     const Ground& ground) {
    double height = NAN;
    for (const glm::dvec3& foot : feet) {
        const glm::dvec3 offset = stone.rotation * foot * stone.scale;
        const double resting = ground(stone.translation + offset) - glm::dot(offset, vertical);
        if (resting < height || std::isnan(height)) height = resting;
    }
    return height;
}

}  // namespace tafoni::scatter
