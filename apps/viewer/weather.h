// The sun and the clouds over land.
#pragma once

#include <tafoni/asset/shot.h>
#include <tafoni/recipe/catalogue.h>

#include <glm/mat3x3.hpp>

namespace tafoni::viewer {

/// Degrees to the right of the camera's first heading, and above the horizon.
inline constexpr glm::vec2 default_sun = {-92, 24};

/// The directions relative to which the sun is placed.
struct SunBasis {
    glm::dvec3 heading = {0, 0, -1};
    glm::dvec3 up = {0, 1, 0};
    /// The degrees that turn the default sun into the recipe's. The sliders move on from there.
    glm::dvec2 offset = {0, 0};

    /// The unit vector towards the sun, for its azimuth and elevation in degrees.
    [[nodiscard]] glm::dvec3 sun(const glm::dvec2& angles) const;
};

/// The clouds and the wind, which are laid out about one place.
struct Weather {
    CloudLayer clouds;
    /// The point of the surface at which the clouds' pattern has its origin, and its east, up and south.
    glm::dvec3 origin = {0, 0, 0};
    glm::dmat3 axes = glm::dmat3(1);
};

/// `north` and the camera's `heading` are those at the land's `place`.
SunBasis sun_basis_of(const Land& land, const glm::dvec3& north, const glm::dvec3& heading);
/// On terrain, the clouds are those of the layer "eye".
Weather weather_of(const Land& land, const glm::dvec3& north, const glm::dvec3& sun);

}  // namespace tafoni::viewer
