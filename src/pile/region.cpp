#include "pile/region.h"

#include "core/fail.h"
#include "geometry/outlines.h"

#include <algorithm>

namespace tafoni::pile {

Region::Region(const PileSite& site, const Context& context)
    : ground_(site.ground), form_(form_of(site, ground_, context)), bounds_(form_.bounds) {
    const auto [low, high] = ground_.extent();
    const Rectangle area = {glm::max(from_above(bounds_.low), low), glm::min(from_above(bounds_.high), high)};
    if (area.low.x >= area.high.x || area.low.y >= area.high.y)
        fail(
            ErrorKind::bad_value,
            "The region lies off the ground, which spans X {:g}..{:g} and Z {:g}..{:g}. Move it with --at{}.",
            low.x, high.x, low.y, high.y,
            low == glm::dvec2(0) ? "" : ", or count from the ground's corner with --set ground.origin=0,0");
    const auto [heights, steepest] = ground_.lie_of(area);
    const Range lift = form_.stands ? heights : Range{};
    bounds_ = {on_ground(area.low, bounds_.low.y + lift.low),
               on_ground(area.high, bounds_.high.y + lift.high)};
    steepest_ground_ = steepest;
}

bool Region::is_cut_off() const {
    const auto [low, high] = ground_.extent();
    const glm::dvec2 beyond =
        glm::max(low - from_above(form_.bounds.low), from_above(form_.bounds.high) - high);
    return std::max(beyond.x, beyond.y) > form_.runout;
}

double Region::depth_at(const glm::dvec3& point) const {
    const glm::dvec2 place = from_above(point);
    const double depth = form_.depth(point, ground_.height_at(place));
    if (!ground_.exists()) return form_.stands ? std::min(depth, point.y) : depth;
    if (ground_.is_flat()) return depth;
    const auto [low, high] = ground_.extent();
    return std::min({depth, place.x - low.x, place.y - low.y, high.x - place.x, high.y - place.y});
}

bool Region::may_reach(const glm::dvec3& point, double radius) const {
    if (bounds_.distance_to(point) > radius) return false;
    // Depths that follow the ground change this much faster than distances.
    const double reach = radius * (1 + steepest_ground_);
    const glm::dvec3 over = on_ground(from_above(glm::clamp(point, bounds_.low, bounds_.high)), point.y);
    if (ground_.exists() && point.y + reach < ground_.height_at(from_above(over))) return false;
    return depth_at(over) > -reach;
}

}  // namespace tafoni::pile
