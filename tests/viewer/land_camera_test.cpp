// The camera over land: its autopilot, its descent from orbit, and manual steering.
#include "viewer/land_camera.h"

#include <tafoni/core/error.h>
#include <tafoni/planet/planet.h>
#include <tafoni/stream/streamer.h>

#include <gmock/gmock.h>

namespace tafoni::viewer {
namespace {

class LandCameraFlight : public testing::Test {
protected:
    void take_off(std::string_view generator, const std::vector<Setting>& settings,
                  const AutopilotSpeed& autopilot_speed) {
        Recipe recipe = {&find_generator(generator), find_generator(generator).defaults};
        recipe.parameters.apply(std::vector<Setting>{{"texture-pixels", "0"}, {"scenery", "false"}});
        recipe.parameters.apply(settings);
        subject = std::get<LandSubject>(make_subject(recipe, view, {}).content);
        streamer = std::make_unique<Streamer>(subject.land.surface,
                                              StreamOptions{.horizon = 10000,
                                                            .finest_spacing = view.walk ? 0.5 : 8,
                                                            .scatter = subject.land.scatter,
                                                            .materials = true});
        camera = std::make_unique<LandCamera>(subject, autopilot_speed);
    }

    CameraPose step(const CameraControls& controls, double seconds) {
        const auto [eye, forward, up] = camera->pose();
        camera->advance(controls, seconds, streamer->settle({eye, forward, up, 60, 160, 90}));
        return camera->pose();
    }

    cli::ViewParams view;
    LandSubject subject;
    std::unique_ptr<Streamer> streamer;
    std::unique_ptr<LandCamera> camera;
};

TEST_F(LandCameraFlight, AnOrbitKeepsItsPivotInTheMiddleAndAWalkBeginsThere) {
    view.orbit = true;
    take_off("terrain", {{"method", "fractal"}, {"origin", "0,0"}, {"size", "2km"}, {"sea-level", "-9km"}},
             {});
    for (int i = 0; i < 20; ++i) {
        const auto [eye, forward, up] = step({.turn = {0.4, -0.02}, .wheel = 0.5}, 1);
        const glm::dvec3 pivot = {1000, subject.ground_height, 1000};
        ASSERT_LT(glm::length(glm::cross(pivot - eye, forward)), 30);
    }
    camera->travel = Travel::walk;
    const glm::dvec3 eye = step({}, 0.1).eye;
    EXPECT_LT(std::hypot(eye.x - 1000, eye.z - 1000), 1);
    EXPECT_NEAR(camera->clearance(), 1.7, 0.01);
}

TEST_F(LandCameraFlight, AnOrbitIsSettlingUntilItsPivotIsOnTheGround) {
    view.orbit = true;
    take_off("terrain", {{"method", "fractal"}, {"origin", "0,0"}, {"size", "2km"}}, {});
    subject.ground_height += 100;
    camera->show_window(subject);
    camera->autopilot = false;
    const auto is_settling = [&] {
        const auto [eye, forward, up] = camera->pose();
        return camera->is_settling(streamer->settle({eye, forward, up, 60, 160, 90}));
    };
    int frames = 0;
    for (; frames < 100 && is_settling(); ++frames) step({}, 0.05);
    EXPECT_THAT(frames, testing::AllOf(testing::Gt(10), testing::Lt(60)));
    const glm::dvec3 at_rest = camera->pose().eye;
    EXPECT_LT(glm::distance(step({}, 10).eye, at_rest), 0.5);
}

TEST_F(LandCameraFlight, FarFromAPlanetADragSpinsTheGlobe) {
    view.orbit = true;
    take_off("planet", {{"method", "fractal"}, {"at", "0,0"}}, {});
    const auto [eye, forward, up] = step({.turn = {0.5, 0}}, 0.1);
    EXPECT_LT(lat_lon_of(eye).longitude, -10);
    EXPECT_LT(glm::dot(forward, glm::normalize(eye)), -0.99);
}

TEST_F(LandCameraFlight, TheAutopilotFollowsTheGroundAtTheSpeedGiven) {
    take_off("terrain", {}, {.speed = 200});
    for (int i = 0; i < 120; ++i) {
        const glm::dvec3 from = camera->pose().eye;
        const glm::dvec3 to = step({}, 0.25).eye;
        ASSERT_NEAR(std::hypot(to.x - from.x, to.z - from.z), 50, 1e-6);
        ASSERT_THAT(to.y - subject.land.surface->sample(to, 8).height,
                    testing::AllOf(testing::Gt(100), testing::Lt(1200)));
    }
}

TEST_F(LandCameraFlight, SteeringTakesOverAndNeverEntersTheGround) {
    take_off("terrain", {{"method", "fractal"}}, {});
    const CameraPose start = camera->pose();
    const CameraPose turned_right = step({.turn = {1, 0}}, 0.1);
    EXPECT_FALSE(camera->autopilot);
    EXPECT_GT(glm::dot(turned_right.forward, glm::cross(start.forward, start.up)), 0.5);
    EXPECT_EQ(step({}, 0.1).eye, turned_right.eye);
    for (int i = 0; i < 40; ++i) step({.move = {0, -2, 0}}, 0.2);
    EXPECT_NEAR(camera->clearance(), 1.7, 1e-6);
}

TEST_F(LandCameraFlight, DescendsInOneSweepToStandAtThePlaceGiven) {
    take_off("planet", {{"method", "fractal"}, {"radius", "300km"}, {"at", "90,0"}}, {.seconds = 10});
    EXPECT_GT(glm::length(camera->pose().eye), 2 * 300000);
    for (int i = 0; i <= 100; ++i) {
        const CameraPose before = camera->pose();
        const CameraPose after = step({}, 0.1);
        ASSERT_GT(glm::dot(before.forward, after.forward), 0.97) << i;
        ASSERT_GE(camera->clearance(), 1.699) << i;
    }
    EXPECT_FALSE(camera->autopilot);
    EXPECT_NEAR(camera->clearance(), 1.7, 0.01);
    EXPECT_NEAR(lat_lon_of(camera->pose().eye).latitude, 90, 1e-6);
}

TEST_F(LandCameraFlight, AWalkerKeepsToTheGroundAndOutOfTrunks) {
    view.walk = true;
    take_off("terrain",
             {{"method", "fractal"},
              {"roughness", "0"},
              {"mountains", "0"},
              {"sea-level", "-500"},
              {"camera", "0,0"},
              {"look", "90,0"},
              {"scatter", "spruce"},
              {"scatter.0.shapes", "1"},
              {"scatter.0.plants.0.plant.pixels", "0"},
              {"scatter.0.plants.0.open-cover", "0.9"}},
             {});
    // Head straight for a trunk, and then beyond it.
    const std::vector<Stone> trees = subject.land.scatter->stones_near({0, 0, 0}, 25, {0, INFINITY});
    ASSERT_FALSE(trees.empty());
    const glm::dvec3 trunk = trees.front().transform.translation;
    step({.turn = {std::atan2(trunk.z + 0.05, trunk.x), 0}}, 0);
    double nearest = INFINITY;
    for (int i = 0; i < 250; ++i) {
        const glm::dvec3 eye = step({.move = {0, 1, 1}}, 0.05).eye;
        ASSERT_NEAR(eye.y - subject.land.surface->sample(eye, 0.5).height, 1.7, 0.1);
        for (const Stone& tree : trees)
            nearest = std::min(nearest, std::hypot(eye.x - tree.transform.translation.x,
                                                   eye.z - tree.transform.translation.z));
    }
    EXPECT_THAT(nearest, testing::AllOf(testing::Gt(0.45), testing::Lt(1.5)));
    EXPECT_GT(std::hypot(camera->pose().eye.x, camera->pose().eye.z), 30);
}

TEST_F(LandCameraFlight, FollowsARouteThroughItsPointsFacingAhead) {
    const std::vector<glm::dvec3> points = {
        {0, 0, 0}, {900, 0, 0}, {900, 0, 0}, {1000, 0, 800}, {-500, 0, 1500}};
    take_off("terrain", {{"method", "fractal"}}, {});
    subject.itinerary.route = Route(points);
    camera = std::make_unique<LandCamera>(subject, AutopilotSpeed{.seconds = 40});
    std::vector<double> misses(points.size(), INFINITY);
    for (int i = 0; i < 200; ++i) {
        const glm::dvec3 from = camera->pose().eye;
        const CameraPose pose = step({}, 0.2);
        const glm::dvec3 level = {1, 0, 1};
        ASSERT_GT(glm::dot(glm::normalize((pose.eye - from) * level), glm::normalize(pose.forward * level)),
                  0.9)
            << i;
        ASSERT_GE(camera->clearance(), 1.699);
        for (std::size_t k = 0; k < points.size(); ++k)
            misses[k] = std::min(misses[k], glm::distance(pose.eye * level, points[k]));
    }
    EXPECT_THAT(misses, testing::Each(testing::Lt(20)));
    EXPECT_LT(misses.back(), 1e-6);
    EXPECT_THROW(Route(std::span(points).subspan(1, 2)), Error);
}

}  // namespace
}  // namespace tafoni::viewer
