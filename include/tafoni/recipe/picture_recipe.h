// The part of a terrain's or planet's recipe that aims its pictures: the layers "perspective" and "eye".
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/core/params.h>

#include <glm/vec2.hpp>

namespace tafoni {

/// Angles are in degrees, and headings run clockwise from north. What is unset is chosen to suit the land.
struct PictureParams {
    /// X and Z, or X, metres above the ground, and Z. On a planet they are the landing site's.
    std::optional<std::vector<double>> camera;
    std::optional<glm::dvec2> look;  ///< The heading, and the pitch above level.
    std::optional<glm::dvec2> sun;   ///< Its azimuth and elevation.
    Extent<int> pixels = {1280, 720};
    std::optional<double> clouds;  ///< How cloudy the sky is, from 0 to 1.

    static const Schema& schema();
};

}  // namespace tafoni
