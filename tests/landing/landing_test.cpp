// A landing site has the same heights, colours and rivers as its planet.
#include <tafoni/landing/landing.h>
#include <tafoni/terrain/layers.h>

#include "planet/worlds.h"

#include <glm/geometric.hpp>

namespace tafoni {
namespace {

glm::dvec3 mean_color(const Image& image) {
    glm::dvec3 sum(0);
    for (const Pixel& pixel : image) sum += glm::dvec3(pixel.red, pixel.green, pixel.blue);
    return sum / static_cast<double>(image.size());
}

class Landing : public testing::TestWithParam<PlanetMethod> {};

TEST_P(Landing, IsThePlanetsOwnGroundWithNorthUp) {
    const Planet planet({.method = GetParam(), .ocean = 0.2});
    // The second place lies on a vertex with five neighbours.
    for (const LatLon& place : {LatLon{-40.5, 179.99}, LatLon{26.565051, 72}}) {
        const Terrain site = landing_site(planet, place);
        const Window window = choose_site_window(site, {.samples = {{65}}, .spacing = 16});
        const Grid<float> heights = site.heights(window).heights;
        const double degrees = 512 / planet.params().radius * 180 / test::pi;
        const auto expected = [&](double north, double east) {
            return planet
                .at({place.latitude + north * degrees,
                     place.longitude + east * degrees / std::cos(place.latitude * test::pi / 180)},
                    16)
                .height;
        };
        EXPECT_NEAR(heights(32, 32), expected(0, 0), 0.01);
        EXPECT_NEAR(heights(32, 0), expected(1, 0), 0.05);
        EXPECT_NEAR(heights(64, 32), expected(0, 1), 0.05);
        EXPECT_TRUE(heights == read_whole(height_raster(planet, site_projection(planet, place, window))));
    }
}

TEST_P(Landing, LooksAsItDidFromOrbit) {
    const Planet planet({.method = GetParam()});
    const LatLon place = planet.scenic_place();
    const Terrain site = landing_site(planet, place);
    const Window far = choose_site_window(site, {.samples = {{33}}, .spacing = 16384});
    const Window near = choose_site_window(site, {.samples = {{257}}, .spacing = 2048});
    const Projection orbit = site_projection(planet, place, far);
    const Grid<float> above = read_whole(height_raster(planet, orbit));
    const Grid<float> below = site.heights(near).heights;
    double error = 0;
    for (int n = 0; n < 33 * 33; ++n)
        error += std::abs(above.data()[n] - below(n % 33 * 8, n / 33 * 8)) / (33 * 33);
    EXPECT_LT(error, 0.15 * (std::ranges::max(above) - std::ranges::min(above)));
    EXPECT_LT(glm::distance(mean_color(read_whole(color_raster(planet, orbit))),
                            mean_color(read_whole(color_raster(site, near)))),
              20);
}

INSTANTIATE_TEST_SUITE_P(, Landing, test::every_planet_method(), test::planet_method_name);

TEST(LandingRivers, RunDownhillOverWaterAndJoinAcrossSeams) {
    const Planet planet({.ocean = 0.05, .mountains = 1, .warmth = 25, .wetness = 3});
    // A major river runs along a seam between the planet's sheets here.
    const Terrain site = landing_site(planet, {58, 0});
    const Window window = choose_site_window(site, {.samples = {{385}}, .spacing = 512});
    const Grid<float> water = read_whole(water_raster(site, window));
    const LineSet rivers = river_lines(site, window);
    int points = 0;
    int wet = 0;
    int on_seam = 0;
    for (const Polyline& line : rivers.lines) {
        for (std::size_t i = 1; i < line.points.size(); ++i) {
            const glm::dvec3& point = line.points[i];
            EXPECT_LE(point.y, line.points[i - 1].y);
            EXPECT_LT(glm::distance(point, line.points[i - 1]), 4 * 512);
            const auto sample = [&](double along, double origin) {
                return static_cast<int>(std::lround((along - origin) / 512));
            };
            wet +=
                std::isnan(water(sample(point.x, window.origin.x), sample(point.z, window.origin.y))) ? 0 : 1;
            on_seam += std::abs(point.x) < 256 ? 1 : 0;
            ++points;
        }
    }
    EXPECT_GT(points, 500);
    EXPECT_GT(points, 8 * std::ssize(rivers.lines));
    EXPECT_LT(on_seam, 70) << "no river runs straight along it";
    EXPECT_GT(wet, 0.9 * points);
}

}  // namespace
}  // namespace tafoni
