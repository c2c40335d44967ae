// The ground plan of a landmark that covers an area, and distances from its edge.
#pragma once

#include <tafoni/terrain/params.h>

#include "geometry/polylines.h"

#include <functional>

namespace tafoni::terrain {

/// Gives the metres from an edge to a position, negative inside. It may remember the last position, so each
/// thread needs its own, and it must not outlive its maker.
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

    /// A copy that is quicker for distances up to `reach`, and gives the same.
    [[nodiscard]] Footprint indexed(double reach) const;

    /// In metres, and negative inside.
    [[nodiscard]] double distance(const glm::dvec2& position) const;
    [[nodiscard]] EdgeDistance edge_distance() const { return std::bind_front(&Footprint::distance, this); }
    [[nodiscard]] Rectangle bounds() const;
    /// The polygon's corners, with the first repeated, or the line.
    [[nodiscard]] const Line& points() const { return points_; }

private:
    /// The edges that matter in some area.
    struct Edges {
        std::vector<int> near;     ///< Those that may be the nearest.
        std::vector<int> abreast;  ///< Those that a ray along X may cross.
    };

    [[nodiscard]] Edges edges_for(const Rectangle& area) const;

    Line points_;
    double radius_ = 0;
    bool is_polygon_ = false;
    Edges all_;
    Rectangle indexed_area_;
    Grid<Edges> index_;  ///< For the equal parts of that area.
};

}  // namespace tafoni::terrain
