#include "pile/spine.h"

#include "core/fail.h"
#include "geometry/outlines.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::pile {
namespace {

constexpr double farthest_point = 1e9;

std::vector<glm::dvec2> distinct(std::vector<glm::dvec2> points) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2)
        fail(ErrorKind::bad_input,
             "The path has no length on the ground. Give two points that differ in X or Z.");
    if (!std::ranges::all_of(points,
                             [](const glm::dvec2& point) { return glm::length(point) < farthest_point; }))
        fail(ErrorKind::bad_input, "A point of the path is not a number, or is beyond {:g} m. Mend it.",
             farthest_point);
    return points;
}

std::vector<Segment> segments_of(std::span<const glm::dvec2> points) {
    std::vector<Segment> segments;
    for (std::size_t i = 1; i < points.size(); ++i)
        segments.push_back({on_ground(points[i - 1]), on_ground(points[i])});
    return segments;
}

}  // namespace

Spine::Spine(std::vector<glm::dvec2> points)
    : points_(distinct(std::move(points))), distances_{0}, segments_(segments_of(points_)) {
    for (std::size_t i = 1; i < points_.size(); ++i)
        distances_.push_back(distances_.back() + glm::distance(points_[i - 1], points_[i]));
}

Spine::Bearing Spine::bearing_of(const glm::dvec2& place) const {
    const std::size_t segment = points_.size() == 2 ? 0 : segments_.nearest(on_ground(place)).facet;
    const glm::dvec2& from = points_[segment];
    const double span = glm::distance(from, points_[segment + 1]);
    const glm::dvec2 heading = (points_[segment + 1] - from) / span;
    const double along = glm::dot(place - from, heading);
    const double within = std::clamp(along, 0.0, span);
    const glm::dvec2 nearest = from + heading * within;
    if (points_.front() == points_.back()) return {nearest, glm::distance(place, nearest), farthest_point};

    const bool is_beyond = along < 0 ? segment == 0 : segment + 2 == points_.size();
    const double foot = is_beyond ? along : within;
    const double from_start = distances_[segment] + foot;
    return {nearest, glm::distance(place, from + heading * foot),
            std::min(from_start, length() - from_start)};
}

Rectangle Spine::bounds() const {
    return bounds_of(std::span(&points_, 1));
}

}  // namespace tafoni::pile
