#include "viewer/voyage.h"

#include <gtest/gtest.h>

namespace tafoni::test {
namespace {

TEST(Voyage, FliesOnThroughACrowdAndIntoNothing) {
    const Sector sector = {Belt({.rock_size = {100, 200}, .density = 90}), {1e9, 0, 0}};
    viewer::Neighbourhood around(sector.belt);
    viewer::Voyage voyage(sector, {.speed = 100});
    for (int frame = 0; frame < 100; ++frame) {
        around.update(voyage.pose().eye, true);
        voyage.advance({}, 0.1, around);
        const glm::dvec3 eye = voyage.pose().eye;
        for (const Asteroid& asteroid : sector.belt.asteroids_in(eye - 100.0, eye + 100.0, {0, 999}))
            ASSERT_GT(glm::distance(eye, asteroid.transform.translation), asteroid.transform.scale) << frame;
    }
    EXPECT_LT(voyage.pose().eye.z, -600);
    voyage.advance({.move = {1, 0, 0}}, 0.1, around);
    EXPECT_FALSE(voyage.autopilot);
}

}  // namespace
}  // namespace tafoni::test
