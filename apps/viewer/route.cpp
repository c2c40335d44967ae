#include "viewer/route.h"

#include "core/fail.h"
#include "geometry/outlines.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::viewer {
namespace {

constexpr int steps_per_segment = 24;

double level_distance(const glm::dvec3& a, const glm::dvec3& b) {
    return glm::distance(from_above(a), from_above(b));
}

/// The tangent of a Hermite spline. It is as long as the shorter chord at the point, so that the curve does
/// not overshoot where points are unevenly spaced.
glm::dvec3 tangent_at(std::span<const glm::dvec3> points, std::size_t i) {
    if (i == 0) return points[1] - points[0];
    const glm::dvec3 before = points[i] - points[i - 1];
    if (i + 1 == points.size()) return before;
    const double back = level_distance(points[i], points[i - 1]);
    const double ahead = level_distance(points[i], points[i + 1]);
    return (before / back + (points[i + 1] - points[i]) / ahead) * (std::min(back, ahead) / 2);
}

}  // namespace

Route::Route(std::span<const glm::dvec3> points) {
    std::vector<glm::dvec3> knots;
    for (const glm::dvec3& point : points) {
        if (knots.empty() || from_above(knots.back()) != from_above(point)) knots.push_back(point);
    }
    if (knots.size() < 2) fail(ErrorKind::bad_input, "The route goes nowhere. Give it two different places.");
    points_ = {knots.front()};
    distances_ = {0};
    for (std::size_t i = 0; i + 1 < knots.size(); ++i) {
        for (int step = 1; step <= steps_per_segment; ++step) {
            const double t = static_cast<double>(step) / steps_per_segment;
            const glm::dvec3 point =
                knots[i] + (knots[i + 1] - knots[i]) * (t * t * (3 - 2 * t)) +
                (tangent_at(knots, i) * (1 - t) - tangent_at(knots, i + 1) * t) * (t * (1 - t));
            distances_.push_back(distances_.back() + level_distance(points_.back(), point));
            points_.push_back(point);
        }
    }
}

glm::dvec3 Route::at(double distance) const {
    const auto next = std::ranges::upper_bound(distances_, distance);
    if (next == distances_.begin()) return points_.front();
    if (next == distances_.end()) return points_.back();
    const auto i = next - distances_.begin();
    return glm::mix(points_[i - 1], points_[i], (distance - distances_[i - 1]) / (*next - distances_[i - 1]));
}

bool Route::has_heights() const {
    return std::ranges::any_of(points_, [](const glm::dvec3& point) { return point.y != 0; });
}

}  // namespace tafoni::viewer
