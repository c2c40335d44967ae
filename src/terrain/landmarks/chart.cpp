#include "terrain/landmarks/chart.h"

#include "geometry/outlines.h"

#include <cassert>

namespace tafoni::terrain {

glm::dvec3 Chart::direction(const glm::dvec2& position) const {
    const glm::dvec2 scaled = position / (2 * radius_);
    return frame_ * glm::dvec3(2 * scaled.x, -2 * scaled.y, 1 - math::dot(scaled, scaled));
}

glm::dvec2 Chart::position_towards(const glm::dvec3& direction) const {
    assert(std::abs(math::dot(direction, direction) - 1) < 1e-6);
    const glm::dvec3 local = direction * frame_;
    return glm::dvec2(local.x, -local.y) * (2 * radius_ / std::max(1 + local.z, 1e-12));
}

glm::dvec3 Chart::point(const glm::dvec2& position) const {
    return is_of_sphere() ? math::normalize(direction(position)) * radius_ : on_ground(position);
}

glm::dvec2 Chart::position(const glm::dvec3& point) const {
    return is_of_sphere() ? position_towards(point / radius_) : from_above(point);
}

Box Chart::bounds(const Rectangle& area) const {
    if (!is_of_sphere()) return {on_ground(area.low), on_ground(area.high)};
    // No distance is longer on the sphere than on its chart.
    const glm::dvec3 centre = point((area.low + area.high) / 2.0);
    return Box{centre, centre}.grown(math::distance(area.low, area.high) / 2);
}

}  // namespace tafoni::terrain
