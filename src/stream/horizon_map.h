// Occlusion culling by the ground: the skyline around the eye, at each bearing and distance.
#pragma once

#include <tafoni/stream/frame.h>

#include <glm/mat3x3.hpp>

namespace tafoni::stream {

class HorizonMap {
public:
    /// From the pieces that are in view.
    HorizonMap(const Frame& frame, const glm::dvec3& eye, const Datum& datum);

    /// Whether nearer ground hides all of a sphere, or of a piece.
    [[nodiscard]] bool hides(const glm::dvec3& centre, double radius) const;
    [[nodiscard]] bool hides(const Piece& piece) const;

private:
    /// Whether it hides an upright cylinder. `top` is the middle of its lid, in the eye's level frame.
    [[nodiscard]] bool hides_cylinder(const glm::vec3& top, float radius) const;

    glm::dvec3 eye_;
    glm::dmat3 axes_;  ///< Y is up at the eye.
    /// By bearing and by ring of distance: the tangent of the elevation below which the ground, out to that
    /// ring, hides all beyond.
    Grid<float> skyline_;
};

}  // namespace tafoni::stream
