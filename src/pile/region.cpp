#include "pile/region.h"

#include "core/fail.h"
#include "geometry/outlines.h"

#include <algorithm>

namespace tafoni::pile {

RegionSolid::RegionSolid(const PileSite& site, const Context& context)
    : ground_(site.ground), shape_(region_shape_of(site, ground_, context)), bounds_(shape_.bounds) {
    // Clip the shape's bounds to the ground's extent, and raise them by the ground's heights there.
    // `from_above` takes a point to (X, Z), and `on_ground` takes that and a height back to a point.
    const auto [low, high] = ground_.extent();
    const Rectangle area = {glm::max(from_above(bounds_.low), low), glm::min(from_above(bounds_.high), high)};
    if (area.low.x >= area.high.x || area.low.y >= area.high.y)
        fail(
            ErrorKind::bad_value,
            "The region lies off the ground, which spans X {:g}..{:g} and Z {:g}..{:g}. Move it with --at{}.",
            low.x, high.x, low.y, high.y,
            low == glm::dvec2(0) ? "" : ", or count from the ground's corner with --set ground.origin=0,0");
    const auto [heights, max_slope] = ground_.height_stats(area);
    const Range ground_heights = shape_.follows_ground ? heights : Range{};
    bounds_ = {on_ground(area.low, bounds_.low.y + ground_heights.low),
               on_ground(area.high, bounds_.high.y + ground_heights.high)};
    max_ground_slope_ = max_slope;
}

bool RegionSolid::is_cut_off() const {
    const auto [low, high] = ground_.extent();
    const glm::dvec2 overhang =
        glm::max(low - from_above(shape_.bounds.low), from_above(shape_.bounds.high) - high);
    // The bounds include an empty margin, `runout`, for a heap to spread down a slope. That margin may pass
    // the ground's edge without the region being cut off.
    return std::max(overhang.x, overhang.y) > shape_.runout;
}

double RegionSolid::depth_at(const glm::dvec3& point) const {
    const glm::dvec2 position = from_above(point);
    const double depth = shape_.depth(point, ground_.height_at(position));
    // With no ground, a shape that would stand on it ends at Y = 0. A heightmap clips the shape at its edges.
    if (!ground_.exists()) return shape_.follows_ground ? std::min(depth, point.y) : depth;
    if (ground_.is_flat()) return depth;
    const auto [low, high] = ground_.extent();
    return std::min(
        {depth, position.x - low.x, position.y - low.y, high.x - position.x, high.y - position.y});
}

bool RegionSolid::may_intersect(const glm::dvec3& point, double radius) const {
    if (bounds_.distance_to(point) > radius) return false;
    // Depths that follow the ground can change faster than true distances, by this factor.
    const double margin = radius * (1 + max_ground_slope_);
    const glm::dvec3 clamped = on_ground(from_above(glm::clamp(point, bounds_.low, bounds_.high)), point.y);
    if (ground_.exists() && point.y + margin < ground_.height_at(from_above(clamped))) return false;
    return depth_at(clamped) > -margin;
}

}  // namespace tafoni::pile
