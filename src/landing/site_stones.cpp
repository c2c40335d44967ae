// Finds the stones that a `Scatter` places on a planet around a *landing site* (a flat map centred on a place
// on the planet), and moves them into the site's coordinates: X east, Y up and Z south, in metres.
#include <tafoni/landing/landing.h>

#include "core/fail.h"
#include "core/vector_math.h"
#include "geometry/outlines.h"
#include "planet/planet_land.h"
#include "platform/float_mode.h"
#include "scatter/world.h"

namespace tafoni {
namespace {

/// Each side of a rectangle is a curve on the planet, approximated by this many chords.
constexpr int side_chords = 16;
/// In planet radii from the site. At this distance the projection stretches lengths by a quarter.
constexpr double max_stone_distance = 1;

/// Directions from the planet's centre to points along the rectangle's four sides.
std::vector<glm::dvec3> outline_directions(const terrain::Chart& plane, const Rectangle& rectangle) {
    std::vector<glm::dvec3> directions;
    const glm::dvec2 size = rectangle.high - rectangle.low;
    // The two sides that run along X, and then the two along Z.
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
    if (!(math::length(glm::max(glm::abs(rectangle.low), glm::abs(rectangle.high))) <=
          max_stone_distance * radius))
        fail(ErrorKind::bad_value,
             "The site reaches too far round the planet for stones. Keep it within {} m of its centre.",
             max_stone_distance * radius);

    const terrain::Chart plane = planet::chart_at(place, radius);
    // Query the planet over a box that bounds the rectangle's outline, with a margin for the chords' error.
    const double margin = 0.01 * math::distance(rectangle.low, rectangle.high);
    std::vector<Stone> stones = world.stones_in(
        world.domain.box_around(outline_directions(plane, rectangle), margin), sizes, context);
    const glm::dquat to_site = math::quaternion_of(glm::transpose(plane.axes()));
    for (Stone& stone : stones) {
        auto& [position, rotation, scale] = stone.transform;
        const glm::dvec3 vertical = math::normalize(position);
        // The projection rotates each point's frame by the shortest arc from its vertical to the site's.
        rotation = math::normalize(to_site * scatter::rotation_between(vertical, plane.axes()[1]) * rotation);
        position = on_ground(plane.position_towards(vertical), world.datum.height_of(position));
    }
    // The box is larger than the rectangle, so drop the stones outside.
    std::erase_if(stones, [&](const Stone& stone) {
        const glm::dvec2 site_xz = from_above(stone.transform.translation);
        return glm::any(glm::lessThan(site_xz, rectangle.low)) ||
               glm::any(glm::greaterThanEqual(site_xz, rectangle.high));
    });
    return stones;
}

}  // namespace tafoni
