#pragma once

#include "geometry/boundary.h"

namespace tafoni::pile {

/// The line on the ground that a wall or a heap follows.
class Spine {
public:
    /// Throws an Error of kind `bad_input` unless two of the points differ.
    explicit Spine(std::vector<glm::dvec2> points);

    struct Bearing {
        glm::dvec2 nearest;
        /// To the line, carried straight on beyond its ends.
        double across;
        /// To the nearer end, and negative beyond it. A closed line has none.
        double to_end;
    };
    [[nodiscard]] Bearing bearing_of(const glm::dvec2& place) const;

    [[nodiscard]] Rectangle bounds() const;
    [[nodiscard]] double length() const { return distances_.back(); }

private:
    std::vector<glm::dvec2> points_;
    /// Along the line, to each point.
    std::vector<double> distances_;
    Boundary<Segment> segments_;
};

}  // namespace tafoni::pile
