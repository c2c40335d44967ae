// Chooses where the camera stands for a picture of a window, in the coordinates of the window's terrain.
#pragma once

#include <tafoni/terrain/terrain.h>

#include "product/picture_params.h"

namespace tafoni {

inline constexpr double eye_height = 1.7;
/// The height of a wood, as it blocks a view.
inline constexpr double wood_height = 20;

/// Angles are in degrees.
struct Viewpoint {
    glm::dvec2 place = {0, 0};      ///< X and Z.
    double clearance = eye_height;  ///< Metres above the ground, or the water on it.
    double heading = 0;
    double pitch = 0;
    double field_of_view = 50;  ///< From the picture's top to its bottom.
    /// If set, the pitch is measured from the line to this point.
    std::optional<glm::dvec3> subject;
    /// Where none is given: the sun's azimuth from the heading, and its elevation. Side light models land
    /// best.
    glm::dvec2 sun = {-100, 31};
};

/// The unit vector of a heading in degrees, as X and Z.
glm::dvec2 heading_vector(double heading);

/// The unit vector of a heading and a pitch in degrees, with X east, Y up and Z south.
glm::dvec3 aim_of(double heading, double pitch);

/// `viewpoint` with the user's camera and look, where they are given.
Viewpoint overridden(Viewpoint viewpoint, const PictureParams& params);

/// From the air, with all of the window in the picture and the horizon above it.
Viewpoint aerial_viewpoint(const Terrain& terrain, const Window& window, const PictureParams& params,
                           const Context& context);

/// From standing height: on dry, open ground in the window, towards the best view.
Viewpoint standing_viewpoint(const Terrain& terrain, const Window& window, const PictureParams& params,
                             const Context& context);

}  // namespace tafoni
