// The camera in a belt avoids asteroids.
#include "viewer/belt_camera.h"

#include <gtest/gtest.h>

namespace tafoni::test {
namespace {

TEST(BeltCamera, FliesOnThroughACrowdAndIntoNothing) {
    const Sector sector = {Belt({.rock_size = {100, 200}, .density = 90}), {1e9, 0, 0}};
    viewer::NearbyAsteroids nearby(sector.belt);
    viewer::BeltCamera camera(sector, {.speed = 100});
    for (int frame = 0; frame < 100; ++frame) {
        nearby.update(camera.pose().eye, true);
        camera.advance({}, 0.1, nearby);
        const glm::dvec3 eye = camera.pose().eye;
        for (const Asteroid& asteroid : sector.belt.asteroids_in(eye - 100.0, eye + 100.0, {0, 999}))
            ASSERT_GT(glm::distance(eye, asteroid.transform.translation), asteroid.transform.scale) << frame;
    }
    EXPECT_LT(camera.pose().eye.z, -600);
    camera.advance({.move = {1, 0, 0}}, 0.1, nearby);
    EXPECT_FALSE(camera.autopilot);
}

}  // namespace
}  // namespace tafoni::test
