// The polyline on the ground that a wall or a heap follows. Points are (X, Z), in metres.
#pragma once

#include "geometry/facet_bvh.h"

namespace tafoni::pile {

class Centreline {
public:
    /// Throws an Error of kind `bad_input` unless two of the points differ.
    explicit Centreline(std::vector<glm::dvec2> points);

    /// Where a position lies relative to the line.
    struct CentrelinePosition {
        glm::dvec2 nearest;  ///< The nearest point of the line.
        /// The distance to the line, extended straight beyond its ends.
        double across;
        /// The distance along the line to its nearer end, negative beyond that end. Huge for a closed line.
        double to_end;
    };
    [[nodiscard]] CentrelinePosition project(const glm::dvec2& position) const;

    /// The point at an arc length from the start. An open line continues straight beyond its ends.
    [[nodiscard]] glm::dvec2 point_at(double distance) const;

    [[nodiscard]] bool is_closed() const { return points_.front() == points_.back(); }
    [[nodiscard]] Rectangle bounds() const;
    [[nodiscard]] double length() const { return distances_.back(); }

private:
    std::vector<glm::dvec2> points_;
    /// The arc length at each point.
    std::vector<double> distances_;
    FacetBvh<Segment> segments_;
};

}  // namespace tafoni::pile
