// Landmarks on a planet are the same from orbit, in its tiles and on any landing site.
#include <tafoni/landing/landing.h>
#include <tafoni/terrain/layers.h>

#include "support/errors.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni {
namespace {

TEST(PlanetLandmarks, AreTheSameHoweverTheyAreRead) {
    const Planet natural({.ocean = 0.1, .mountains = 0.1, .relief = 0.3});
    const LatLon place = natural.scenic_place(SiteKind::desert);
    const glm::dvec2 at = {place.latitude, place.longitude};
    const glm::dvec2 north = {0.004, 0};
    const double level = std::round(natural.at(place, 4).height);
    const auto [planet, changed, warnings] = natural.with_landmarks(
        {{.at = at, .size = {200}, .height = level, .kind = LandmarkKind::lake},
         {.at = at + north, .size = {80}, .height = natural.at({at.x + north.x, at.y}, 4).height + 3.0},
         {.kind = LandmarkKind::road, .points = {at + north, at + 2.0 * north}}});
    const auto pad_height = static_cast<float>(planet.params().landmarks[1].height.value());

    EXPECT_EQ(planet.at(place, 2).water, level);
    EXPECT_EQ(planet.at(place, 2).biome, "lake");
    const glm::dvec3 on_pad = direction_of({at.x + north.x, at.y + 0.0001});
    EXPECT_EQ(planet.sample(on_pad, 2).height, pad_height);
    EXPECT_NEAR(glm::dot(glm::dvec3(planet.sample(on_pad, 2).normal), on_pad), 1, 1e-5);
    EXPECT_TRUE(planet.is_reserved(on_pad, 1));
    EXPECT_FALSE(natural.is_reserved(on_pad, 1));
    const glm::dvec3 far = direction_of({at.x - 0.02, at.y});
    EXPECT_EQ(planet.sample(far, 2).height, natural.sample(far, 2).height);

    // From a site 2 km to the south.
    const LatLon landing = {at.x - 0.02, at.y};
    const Terrain site = landing_site(planet, landing);
    const Window window = {{-500, -3300}, 4, 251, 351};
    const Grid<float> heights = site.heights(window).heights;
    const Grid<float> from_orbit =
        read_whole(height_raster(planet, site_projection(planet, landing, window)));
    for (std::size_t i = 0; i < heights.size(); ++i)
        ASSERT_NEAR(heights.data()[i], from_orbit.data()[i], 0.01);
    const Grid<float> numbers = read_whole(landmark_raster(site, window));
    EXPECT_NEAR(16.0 * std::ranges::count(numbers, 1), 3.14e4, 5000);
    EXPECT_GT(std::ranges::count(numbers, 3), 100);
    EXPECT_THAT([&] { std::ignore = site.with_landmarks({}); },
                test::fails_with(ErrorKind::bad_value, "planet's landmarks"));
}

TEST(PlanetLandmarks, AVolcanoShowsInTheWholeSphere) {
    const Planet natural({.method = PlanetMethod::fractal, .radius = 100'000});
    const Planet planet =
        natural
            .with_landmarks(
                {{.at = {90, 0}, .size = {20'000}, .height = 3000, .kind = LandmarkKind::volcano}})
            .surface;
    const Sphere before = natural.sphere(7);
    const Sphere after = planet.sphere(7);
    float highest = 0;
    for (std::size_t i = 0; i < after.heights.size(); ++i) {
        highest = std::max(highest, after.heights[i] - before.heights[i]);
        if (std::hypot(before.positions[i].x, before.positions[i].z) > 14'500 || before.positions[i].y < 0) {
            ASSERT_EQ(after.heights[i], before.heights[i]);
        }
    }
    EXPECT_NEAR(highest, 3000, 600);
    EXPECT_THAT(
        [] {
            Planet({.landmarks = {{.at = {1200, 40}}}});
        },
        test::fails_with(ErrorKind::bad_value, "landmarks.0"));
    EXPECT_THAT(
        [] {
            Planet({.landmarks = {{.at = {120, 40}}}});
        },
        test::fails_with(ErrorKind::bad_value, "LAT,LON"));
}

}  // namespace
}  // namespace tafoni
