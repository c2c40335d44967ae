// The ground plan of a landmark that covers an area, and distances from its edge.
#pragma once

#include <tafoni/terrain/params.h>

#include "geometry/polylines.h"

#include <functional>

namespace tafoni::terrain {

/// Gives the metres from an edge to a position, negative inside. It remembers the part of the edge near the
/// last position, so each thread needs its own, and it must not outlive its maker.
using EdgeDistance = std::function<double(const glm::dvec2&)>;

/// The axes of a landmark that is turned by its `angle`, with the origin `at` its centre.
class LandmarkAxes {
public:
    explicit LandmarkAxes(const Landmark& landmark);

    [[nodiscard]] glm::dvec2 local(const glm::dvec2& position) const {
        const glm::dvec2 offset = position - centre_;
        return {offset.x * axis_.x + offset.y * axis_.y, offset.y * axis_.x - offset.x * axis_.y};
    }
    [[nodiscard]] glm::dvec2 position(const glm::dvec2& local) const {
        return centre_ + local.x * axis_ + local.y * glm::dvec2(-axis_.y, axis_.x);
    }

private:
    glm::dvec2 centre_;
    glm::dvec2 axis_;  ///< The direction of the local X axis.
};

/// A polygon, or all that lies within a radius of a line or a point.
class Footprint {
public:
    static Footprint polygon(const Loop& corners);
    static Footprint around(Line line, double radius);
    /// The landmark's `points` as an outline, or else the ellipse of its `size`.
    static Footprint outline_of(const Landmark& landmark);

    [[nodiscard]] EdgeDistance edge_distance() const;
    [[nodiscard]] Rectangle bounds() const;
    /// The polygon's corners, with the first repeated, or the line.
    [[nodiscard]] const Line& points() const { return points_; }

private:
    class Cursor;

    Line points_;
    double radius_ = 0;
    bool is_polygon_ = false;
};

}  // namespace tafoni::terrain
