// The sky, and the uniforms of the camera, the light and the air that the shaders of the
// ground, the stones and the sky share. The ground is either a planet or an endless plane, which is drawn as
// if it lay on a sphere of the Earth's size. Lengths are in metres.
#pragma once

#include <tafoni/asset/earth.h>
#include <tafoni/stream/streamer.h>

#include "viewer/render_target.h"
#include "viewer/weather.h"

namespace tafoni::viewer {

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
    double time = 0;  ///< In seconds. It moves the waves, the plants and the clouds.
    Weather weather;

    /// The view matrix without translation. The camera looks along -Z.
    [[nodiscard]] glm::dmat4 view_rotation() const;
    /// The tangents of half the horizontal and half the vertical field of view.
    [[nodiscard]] glm::dvec2 tan_half_fov() const;
    [[nodiscard]] glm::dvec3 up() const;
    /// The unit vector towards what casts the shadows: the sun, or at night the moon.
    [[nodiscard]] glm::dvec3 key_light() const;
};

/// Draws the atmosphere, the sun and the stars.
class SkyRenderer {
public:
    SkyRenderer();

    /// Makes the program current, and sets the uniforms of atmosphere.glsl and clouds.glsl.
    void apply(const SkyEnvironment& environment, gl::Program& program) const;

    /// Fills the background.
    void draw(const SkyEnvironment& environment);
    /// Runs a program that is in use over every pixel, with no depth test. It may read the target's last
    /// copy.
    void draw_pass(const RenderTarget& target, gl::Program& program) const;
    /// Exposes the finished picture.
    void adapt_eye(const RenderTarget& target, const SkyEnvironment& environment);

private:
    gl::Program sky_program_;
    gl::Program adaptation_program_;
    gl::Texture noise_;
    /// The vertex shader makes a full-screen triangle from the vertex ids.
    gl::VertexArray empty_vertex_array_;
};

/// Each texture unit has one use in all of the outdoor programs. A model's maps take the first three, as do a
/// tile's.
enum TextureUnit { tile_unit = 0, noise_unit = 7, shadow_unit, splat_unit, scene_unit = splat_unit + 2 };

}  // namespace tafoni::viewer
