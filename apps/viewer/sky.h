#pragma once

#include <tafoni/stream/streamer.h>

#include "viewer/gl.h"

namespace tafoni::viewer {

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

inline constexpr double earth_radius = 6371000;

}  // namespace tafoni::viewer
