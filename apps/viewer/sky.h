// The sky, and the camera and atmosphere uniforms that the shaders of the ground, the stones and the sky
// share. The ground is either a planet or an endless plane, which is drawn as if it lay on a sphere of the
// Earth's size. Lengths are in metres.
#pragma once

#include <tafoni/stream/streamer.h>

#include "viewer/gl.h"

namespace tafoni::viewer {

inline constexpr double earth_radius = 6371000;
/// The vertical field of view, in degrees, over the ground and in an asteroid belt.
inline constexpr double flying_field_of_view = 50;

/// The camera and its surroundings. Positions outside `view` are relative to the eye.
struct SkyEnvironment {
    View view;  ///< The camera in world space, and the image's size.
    /// The unit vector towards the sun.
    glm::dvec3 sun = {0, 1, 0};
    /// The sphere below the camera. In open space its radius is 0.
    glm::dvec3 planet_centre = {0, -1e12, 0};
    double planet_radius = 0;
    bool has_air = false;
    /// The metres to which a plane is drawn, or 0 if the ground is not a plane.
    double plane_horizon = 0;

    /// The view matrix without translation. The camera looks along -Z.
    [[nodiscard]] glm::dmat4 view_rotation() const;
    /// The tangents of half the horizontal and half the vertical field of view.
    [[nodiscard]] glm::dvec2 tan_half_fov() const;

    /// Makes the program current, and sets the uniforms of atmosphere.glsl.
    void apply(gl::Program& program) const;
};

/// Draws the atmosphere, the sun and the stars behind everything else.
class SkyRenderer {
public:
    SkyRenderer() : program_({"sky.vert"}, {"atmosphere.glsl", "tone_mapping.glsl", "sky.frag"}) {}

    void draw(const SkyEnvironment& environment);

private:
    gl::Program program_;
    /// The vertex shader makes a full-screen triangle from the vertex ids.
    gl::VertexArray empty_vertex_array_;
};

}  // namespace tafoni::viewer
