#pragma once

#include <tafoni/stream/streamer.h>

#include "viewer/gl.h"

namespace tafoni::viewer {

inline constexpr double earth_radius = 6371000;
/// In degrees, of a camera that flies over land or through a belt.
inline constexpr double flying_field_of_view = 50;

/// What a camera is among. Places count from the eye.
struct Outdoors {
    View view;
    /// Towards it, and of unit length.
    glm::dvec3 sun = {0, 1, 0};
    /// Of the world below, which has no radius in open space.
    glm::dvec3 centre = {0, -1e12, 0};
    double radius = 0;
    bool has_air = false;
    /// The metres to which a plane is drawn, or 0 if it is none.
    double plane_horizon = 0;

    /// Turns places so that the camera looks along -Z.
    [[nodiscard]] glm::dmat4 to_eye() const;
    /// Half the picture's width and height, one metre ahead.
    [[nodiscard]] glm::dvec2 half_view() const;

    /// Uses the program, and sets the uniforms of air.glsl.
    void apply(gl::Program& program) const;
};

/// Draws air, sun and stars behind all else.
class SkyPainter {
public:
    SkyPainter() : program_({"sky.vert"}, {"air.glsl", "develop.glsl", "sky.frag"}) {}

    void draw(const Outdoors& outdoors);

private:
    gl::Program program_;
    gl::VertexArray nothing_;
};

}  // namespace tafoni::viewer
