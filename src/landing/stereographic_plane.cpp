#include "landing/stereographic_plane.h"

#include "core/vector_math.h"
#include "planet/directions.h"

#include <cassert>

namespace tafoni::landing {

StereographicPlane::StereographicPlane(const Planet& planet, const LatLon& site)
    : planet_(planet),
      frame_(planet::east_north_up(direction_of(site))),
      diameter_(2 * planet.params().radius) {}

glm::dvec3 StereographicPlane::direction(const glm::dvec2& position) const {
    const glm::dvec2 scaled = position / diameter_;
    return frame_ * glm::dvec3(2 * scaled.x, -2 * scaled.y, 1 - math::dot(scaled, scaled));
}

glm::dvec2 StereographicPlane::position(const glm::dvec3& direction) const {
    assert(std::abs(math::dot(direction, direction) - 1) < 1e-6);
    const glm::dvec3 local = direction * frame_;
    return glm::dvec2(local.x, -local.y) * (diameter_ / std::max(1 + local.z, 1e-12));
}

}  // namespace tafoni::landing
