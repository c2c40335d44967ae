#include "terrain/landmarks/footprint.h"

#include "core/math.h"
#include "geometry/outlines.h"
#include "geometry/primitives.h"

#include <glm/common.hpp>

#include <numeric>

namespace tafoni::terrain {

LandmarkAxes::LandmarkAxes(const Landmark& landmark)
    : centre_(landmark.at),
      axis_(math::cos(math::radians(landmark.angle)), math::sin(math::radians(landmark.angle))) {}

Footprint::Edges Footprint::edges_for(const Rectangle& area) const {
    std::vector<double> distances(points_.size() - 1);
    for (std::size_t i = 0; i < distances.size(); ++i)
        distances[i] =
            std::sqrt(foot_on(points_[i], points_[i + 1], (area.low + area.high) / 2.0).squared_distance);
    // Within the area, no distance differs from that by more than half its diagonal.
    const double reach = std::ranges::min(distances) + math::distance(area.low, area.high);
    Edges edges;
    for (int i = 0; i < std::ssize(distances); ++i) {
        if (distances[i] <= reach) edges.near.push_back(i);
        const auto [north, south] = std::minmax(points_[i].y, points_[i + 1].y);
        if (is_polygon_ && north <= area.high.y && south >= area.low.y) edges.abreast.push_back(i);
    }
    return edges;
}

Footprint Footprint::indexed(double reach) const {
    constexpr int side = 40;
    constexpr std::size_t least_points = 8;
    Footprint copy = *this;
    if (points_.size() < least_points) return copy;
    copy.indexed_area_ = grown(bounds(), reach + 1);
    const glm::dvec2 cell = (copy.indexed_area_.high - copy.indexed_area_.low) / double{side};
    copy.index_ = {side, side};
    for (int i = 0; i < side * side; ++i) {
        const glm::dvec2 low = copy.indexed_area_.low + cell * glm::dvec2(glm::ivec2(i % side, i / side));
        // A little more, for the rounding of positions.
        copy.index_.data()[i] = edges_for(grown({low, low + cell}, cell.x / 64));
    }
    return copy;
}

double Footprint::distance(const glm::dvec2& position) const {
    const Edges* edges = &all_;
    if (index_.size() > 0 && contains(indexed_area_, position)) {
        const glm::dvec2 share = (position - indexed_area_.low) / (indexed_area_.high - indexed_area_.low);
        const glm::ivec2 cell =
            glm::min(glm::ivec2(share * static_cast<double>(index_.width())), index_.width() - 1);
        edges = &index_(cell.x, cell.y);
    }
    double nearest = INFINITY;
    for (const int i : edges->near)
        nearest = std::min(nearest, foot_on(points_[i], points_[i + 1], position).squared_distance);
    bool is_inside = false;
    for (const int i : edges->abreast) {
        const glm::dvec2 from = points_[i] - position;
        const glm::dvec2 to = points_[i + 1] - position;
        if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) is_inside = !is_inside;
    }
    return (is_inside ? -1 : 1) * std::sqrt(nearest) - radius_;
}

Footprint Footprint::polygon(const Loop& corners) {
    Line points = corners;
    points.push_back(corners.front());
    Footprint footprint = around(std::move(points), 0);
    footprint.is_polygon_ = true;
    footprint.all_.abreast = footprint.all_.near;
    return footprint;
}

Footprint Footprint::around(Line line, double radius) {
    if (line.size() == 1) line.push_back(line.front());
    Footprint footprint;
    footprint.points_ = std::move(line);
    footprint.radius_ = radius;
    footprint.all_.near.resize(footprint.points_.size() - 1);
    std::iota(footprint.all_.near.begin(), footprint.all_.near.end(), 0);
    return footprint;
}

Footprint Footprint::outline_of(const Landmark& landmark) {
    constexpr int ellipse_corners = 64;
    if (!landmark.points.empty()) return polygon(landmark.points);
    const LandmarkAxes axes(landmark);
    Loop corners = ellipse_loop({landmark.size.width / 2, landmark.size.height / 2}, ellipse_corners);
    for (glm::dvec2& corner : corners) corner = axes.position(corner);
    return polygon(corners);
}

Rectangle Footprint::bounds() const {
    return grown(bounds_of({&points_, 1}), radius_);
}

}  // namespace tafoni::terrain
