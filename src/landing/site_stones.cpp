#include <tafoni/landing/landing.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "geometry/outlines.h"
#include "landing/site_plane.h"
#include "scatter/world.h"

namespace tafoni {
namespace {

/// Each side of a rectangle is a curve on the planet, which so many chords follow.
constexpr int side_chords = 16;
/// In radii from the site. Beyond it, lengths on the site are a quarter too long.
constexpr double farthest_stone = 1;

std::vector<glm::dvec3> outline_of(const landing::SitePlane& plane, const Rectangle& rectangle) {
    std::vector<glm::dvec3> directions;
    const glm::dvec2 size = rectangle.high - rectangle.low;
    for (const glm::dvec2& along : {glm::dvec2(1, 0), glm::dvec2(0, 1)}) {
        for (const double side : {0, 1}) {
            for (int i = 0; i <= side_chords; ++i)
                directions.push_back(
                    plane.direction(rectangle.low + size * (along * (static_cast<double>(i) / side_chords) +
                                                            (1.0 - along) * side)));
        }
    }
    return directions;
}

}  // namespace

std::vector<Stone> site_stones(const Scatter& scatter, const Planet& planet, const LatLon& place,
                               const Rectangle& rectangle, Range sizes, const Context& context) {
    const StandardFloatMode mode;
    const Scatter::World& world = scatter.world();
    const double radius = planet.params().radius;
    if (world.datum.radius != radius)
        fail(ErrorKind::bad_value, "The scatter is not on this planet. Give it the planet as its surface.");
    if (!(glm::length(glm::max(glm::abs(rectangle.low), glm::abs(rectangle.high))) <=
          farthest_stone * radius))
        fail(ErrorKind::bad_value,
             "The site reaches too far round the planet for stones. Keep it within {} m of its centre.",
             farthest_stone * radius);

    const landing::SitePlane plane(planet, place);
    const double margin = 0.01 * glm::distance(rectangle.low, rectangle.high);
    std::vector<Stone> stones =
        world.stones_in(world.space.area_around(outline_of(plane, rectangle), margin), sizes, context);
    const glm::dquat to_site = glm::quat_cast(glm::transpose(plane.axes()));
    for (Stone& stone : stones) {
        auto& [position, turn, scale] = stone.transform;
        const glm::dvec3 vertical = glm::normalize(position);
        // The projection turns every place as the shortest way to the site does.
        turn = glm::normalize(to_site * scatter::turn_between(vertical, plane.axes()[1]) * turn);
        position = on_ground(plane.place(vertical), world.datum.height_of(position));
    }
    std::erase_if(stones, [&](const Stone& stone) {
        const glm::dvec2 at = from_above(stone.transform.translation);
        return glm::any(glm::lessThan(at, rectangle.low)) ||
               glm::any(glm::greaterThanEqual(at, rectangle.high));
    });
    return stones;
}

}  // namespace tafoni
