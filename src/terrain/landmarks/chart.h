// The flat maps on which landmarks are planned, and on which a planet's landing sites lie.
#pragma once

#include <tafoni/asset/figure.h>

#include "geometry/meshes.h"

namespace tafoni::terrain {

/// Maps *positions*, X east and Z south in metres, to *points* at height 0 in a surface's frame.
class Chart {
public:
    /// The plane's own X and Z.
    Chart() = default;
    /// The stereographic projection of a sphere. `frame` has east, north and up at its centre as columns.
    Chart(const glm::dmat3& frame, double radius) : frame_(frame), radius_(radius) {}

    [[nodiscard]] bool is_of_sphere() const { return radius_ > 0; }
    /// The chart's X (east), Y (up) and Z (south) axes in the sphere's frame, as columns.
    [[nodiscard]] glm::dmat3 axes() const { return {frame_[0], frame_[2], -frame_[1]}; }

    /// The direction from the sphere's centre to a position. It is not normalised.
    [[nodiscard]] glm::dvec3 direction(const glm::dvec2& position) const;
    /// The inverse of `direction`. The argument must have unit length.
    [[nodiscard]] glm::dvec2 position_towards(const glm::dvec3& direction) const;

    [[nodiscard]] glm::dvec3 point(const glm::dvec2& position) const;
    [[nodiscard]] glm::dvec2 position(const glm::dvec3& point) const;
    /// A box round the points of all the rectangle's positions.
    [[nodiscard]] Box bounds(const Rectangle& area) const;

private:
    glm::dmat3 frame_ = glm::dmat3(1);
    double radius_ = 0;  ///< 0 on the plane.
};

}  // namespace tafoni::terrain
