// The line or path that a 1D space filling packs with segments.
#pragma once

#include <glm/vec3.hpp>

#include <vector>

namespace tafoni::fill {

/// A polyline parametrised by arc length, which is called `along`.
class ArcLengthPolyline {
public:
    ArcLengthPolyline() = default;
    /// Consecutive points must differ. Queries by arc length need at least two points.
    explicit ArcLengthPolyline(std::vector<glm::dvec3> points);

    [[nodiscard]] const std::vector<glm::dvec3>& points() const { return points_; }
    /// The arc length from the start to the vertex with this index.
    [[nodiscard]] double along(std::size_t point) const { return along_[point]; }
    [[nodiscard]] double length() const { return along_.back(); }

    [[nodiscard]] glm::dvec3 point_at(double along) const;
    /// The unit tangent.
    [[nodiscard]] glm::dvec3 tangent_at(double along) const;

    /// The points between two arc lengths, including the vertices in between. Beyond its ends the polyline is
    /// extended in straight lines.
    [[nodiscard]] std::vector<glm::dvec3> subpath(double from, double to) const;

private:
    /// The index of the edge that holds this arc length, clamped to the first and last edge.
    [[nodiscard]] std::size_t edge_at(double along) const;

    std::vector<glm::dvec3> points_;
    std::vector<double> along_;  ///< The arc length at each point.
};

}  // namespace tafoni::fill
