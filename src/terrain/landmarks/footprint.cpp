#include "terrain/landmarks/footprint.h"

#include "core/math.h"
#include "geometry/outlines.h"

namespace tafoni::terrain {

LandmarkAxes::LandmarkAxes(const Landmark& landmark)
    : centre_(landmark.at),
      axis_(math::cos(math::radians(landmark.angle)), math::sin(math::radians(landmark.angle))) {}

/// Keeps the edges that can matter in a small square. The result is the same as from all of them.
class Footprint::Cursor {
public:
    explicit Cursor(const Footprint& footprint) : footprint_(footprint) {
        const Rectangle bounds = footprint.bounds();
        half_side_ = math::distance(bounds.low, bounds.high) / 32;
    }

    double operator()(const glm::dvec2& position) {
        if (near_.empty() || !contains(square_, position)) move_to(position);
        const Line& points = footprint_.points_;
        double nearest = INFINITY;
        for (const int i : near_)
            nearest = std::min(nearest, foot_on(points[i], points[i + 1], position).squared_distance);
        bool is_inside = false;
        for (const int i : abreast_) {
            const glm::dvec2 from = points[i] - position;
            const glm::dvec2 to = points[i + 1] - position;
            if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) is_inside = !is_inside;
        }
        return (is_inside ? -1 : 1) * std::sqrt(nearest) - footprint_.radius_;
    }

private:
    void move_to(const glm::dvec2& centre) {
        const Line& points = footprint_.points_;
        square_ = grown({centre, centre}, half_side_);
        distances_.resize(points.size() - 1);
        for (std::size_t i = 0; i < distances_.size(); ++i)
            distances_[i] = std::sqrt(foot_on(points[i], points[i + 1], centre).squared_distance);
        // Within the square, no distance changes by more than half its diagonal.
        const double reach = std::ranges::min(distances_) + 3 * half_side_;
        near_.clear();
        abreast_.clear();
        for (int i = 0; i < std::ssize(distances_); ++i) {
            if (distances_[i] <= reach) near_.push_back(i);
            const auto [north, south] = std::minmax(points[i].y, points[i + 1].y);
            if (footprint_.is_polygon_ && north <= square_.high.y && south >= square_.low.y)
                abreast_.push_back(i);
        }
    }

    const Footprint& footprint_;
    double half_side_;
    Rectangle square_;
    std::vector<double> distances_;
    std::vector<int> near_;     ///< The edges that may be the nearest.
    std::vector<int> abreast_;  ///< Those that a ray along X may cross.
};

Footprint Footprint::polygon(const Loop& corners) {
    Footprint footprint = around(corners, 0);
    footprint.points_.push_back(corners.front());
    footprint.is_polygon_ = true;
    return footprint;
}

Footprint Footprint::around(Line line, double radius) {
    if (line.size() == 1) line.push_back(line.front());
    Footprint footprint;
    footprint.points_ = std::move(line);
    footprint.radius_ = radius;
    return footprint;
}

Footprint Footprint::outline_of(const Landmark& landmark) {
    constexpr int ellipse_corners = 64;
    if (!landmark.points.empty()) return polygon(landmark.points);
    const LandmarkAxes axes(landmark);
    Loop corners;
    for (int i = 0; i < ellipse_corners; ++i) {
        const double angle = 2 * math::pi * i / ellipse_corners;
        corners.push_back(axes.position(
            {landmark.size.width / 2 * math::cos(angle), landmark.size.height / 2 * math::sin(angle)}));
    }
    return polygon(corners);
}

EdgeDistance Footprint::edge_distance() const {
    return Cursor(*this);
}

Rectangle Footprint::bounds() const {
    return grown(bounds_of({&points_, 1}), radius_);
}

}  // namespace tafoni::terrain
