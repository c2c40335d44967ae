#include "landing/site_plane.h"

#include "planet/directions.h"

#include <glm/geometric.hpp>

namespace tafoni::landing {

SitePlane::SitePlane(const Planet& planet, const LatLon& site)
    : planet_(planet), frame_(planet::frame_at(direction_of(site))), diameter_(2 * planet.params().radius) {}

glm::dvec3 SitePlane::direction(const glm::dvec2& place) const {
    const glm::dvec2 out = place / diameter_;
    return frame_ * glm::dvec3(2 * out.x, -2 * out.y, 1 - glm::dot(out, out));
}

glm::dvec2 SitePlane::place(const glm::dvec3& direction) const {
    const glm::dvec3 local = direction * frame_;
    return glm::dvec2(local.x, -local.y) * (diameter_ / std::max(1 + local.z, 1e-12));
}

}  // namespace tafoni::landing
