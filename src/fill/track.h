#pragma once

#include <glm/vec3.hpp>

#include <vector>

namespace tafoni::fill {

/// The line that segments fill, by distance along it.
class Track {
public:
    Track() = default;
    /// At least two points, each different from the last.
    explicit Track(std::vector<glm::dvec3> points);

    [[nodiscard]] const std::vector<glm::dvec3>& points() const { return points_; }
    [[nodiscard]] double along(std::size_t point) const { return along_[point]; }
    [[nodiscard]] double length() const { return along_.back(); }

    [[nodiscard]] glm::dvec3 point_at(double along) const;
    /// Of unit length.
    [[nodiscard]] glm::dvec3 heading_at(double along) const;

    /// The stretch between two distances, with the corners in it. Beyond its ends the track runs straight on.
    [[nodiscard]] std::vector<glm::dvec3> piece(double from, double to) const;

private:
    [[nodiscard]] std::size_t edge_at(double along) const;

    std::vector<glm::dvec3> points_;
    std::vector<double> along_;
};

}  // namespace tafoni::fill
