#include "pile/centreline.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "geometry/outlines.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

constexpr double max_path_coordinate = 1e9;

std::vector<glm::dvec2> distinct_path_points(std::vector<glm::dvec2> points) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2)
        fail(ErrorKind::bad_input,
             "The path has no length on the ground. Give two points that differ in X or Z.");
    if (!std::ranges::all_of(
            points, [](const glm::dvec2& point) { return math::length(point) < max_path_coordinate; }))
        fail(ErrorKind::bad_input, "A point of the path is not a number, or is beyond {:g} m. Mend it.",
             max_path_coordinate);
    return points;
}

/// The segments in 3D, as the BVH needs them: `on_ground` takes (X, Z) to (X, 0, Z).
std::vector<Segment> path_segments(std::span<const glm::dvec2> points) {
    std::vector<Segment> segments;
    for (std::size_t i = 1; i < points.size(); ++i)
        segments.push_back({on_ground(points[i - 1]), on_ground(points[i])});
    return segments;
}

}  // namespace

Centreline::Centreline(std::vector<glm::dvec2> points)
    : points_(distinct_path_points(std::move(points))), distances_{0}, segments_(path_segments(points_)) {
    for (std::size_t i = 1; i < points_.size(); ++i)
        distances_.push_back(distances_.back() + math::distance(points_[i - 1], points_[i]));
}

Centreline::CentrelinePosition Centreline::project(const glm::dvec2& position) const {
    const std::size_t segment = points_.size() == 2 ? 0 : segments_.nearest(on_ground(position)).facet;
    const glm::dvec2& from = points_[segment];
    const double segment_length = math::distance(from, points_[segment + 1]);
    const glm::dvec2 direction = (points_[segment + 1] - from) / segment_length;
    const double along = math::dot(position - from, direction);
    const double clamped = std::clamp(along, 0.0, segment_length);
    const glm::dvec2 nearest = from + direction * clamped;
    // A closed line has no ends.
    if (is_closed()) return {nearest, math::distance(position, nearest), max_path_coordinate};

    // Before the first segment or after the last, project onto that segment's extension.
    const bool is_beyond = along < 0 ? segment == 0 : segment + 2 == points_.size();
    const double extended_along = is_beyond ? along : clamped;
    const double from_start = distances_[segment] + extended_along;
    return {nearest, math::distance(position, from + direction * extended_along),
            std::min(from_start, length() - from_start)};
}

glm::dvec2 Centreline::point_at(double distance) const {
    if (is_closed()) distance -= length() * std::floor(distance / length());
    const auto end = static_cast<std::size_t>(
        std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) - distances_.begin());
    return points_[end - 1] +
           math::normalize(points_[end] - points_[end - 1]) * (distance - distances_[end - 1]);
}

Rectangle Centreline::bounds() const {
    return bounds_of(std::span(&points_, 1));
}

}  // namespace tafoni::pile
