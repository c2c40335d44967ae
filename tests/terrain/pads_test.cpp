// Pads and patches, which are exact.
#include <tafoni/terrain/layers.h>

#include "support/errors.h"
#include "terrain/fixtures.h"

#include <cmath>

namespace tafoni {
namespace {

TerrainParams with_landmark(const Landmark& landmark) {
    return test::with_dem({.landmarks = {landmark}}, test::small_dem());
}

TEST(Landmarks, APadIsExactAtAnySpacingAndOverridesTheDem) {
    const Terrain terrain(
        with_landmark({.at = {3000, 2000}, .size = {120, 60}, .height = 1234.5, .margin = 40}));
    for (const double spacing : {30.0, 7.5, 1000.0 / 256, 0.3}) {
        const Window window = {
            {2940, 1970}, spacing, static_cast<int>(120 / spacing) + 1, static_cast<int>(60 / spacing) + 1};
        EXPECT_TRUE(terrain.heights(window).heights == Grid<float>(window.width, window.height, 1234.5))
            << spacing;
    }
    EXPECT_EQ(terrain.tile({terrain.level_for(1000.0 / 64), 0, 0})->heights(192, 128), 1234.5);
    EXPECT_EQ(terrain.sample({3011.1, 0, 1999}, 1).normal, glm::vec3(0, 1, 0));
}

TEST(Landmarks, TheMarginBlendsAndNothingBeyondItChanges) {
    const Terrain plain(test::with_dem({}, test::small_dem()));
    const Terrain marked(
        with_landmark({.at = {3000, 2000}, .size = {400, 20}, .angle = 90, .height = 2000, .margin = 100}));
    const auto lift = [&](double x, double z) {
        return marked.sample({x, 0, z}, 5).height - plain.sample({x, 0, z}, 5).height;
    };
    EXPECT_EQ(marked.sample({3000, 0, 2195}, 5).height, 2000);
    EXPECT_GT(lift(3020, 2000), lift(3060, 2000));
    EXPECT_GT(lift(3100, 2000), 0);
    EXPECT_EQ(lift(3115, 2000), 0);
    EXPECT_GT(marked.sample({3060, 0, 2000}, 5).normal.x, 0.9);
}

TEST(Landmarks, APadTakesTheGroundsHeightAndIsDryEvenAtSea) {
    EXPECT_NEAR(Terrain(with_landmark({.at = {3000, 2000}})).sample({3040, 0, 2040}, 2).height, 1510, 0.01);
    const Terrain dock(with_landmark({.at = {8000, 3000}, .height = -5, .margin = 0}));
    const Grid<float> water = read_whole(water_raster(dock, {{8000, 3000}, 80, 2, 1}));
    EXPECT_TRUE(std::isnan(water(0, 0)));
    EXPECT_EQ(water(1, 0), 0);
    EXPECT_EQ(Terrain(with_landmark({.at = {8000, 3000}})).sample({8000, 0, 3000}, 2).height, 2);
}

TEST(Landmarks, APadIsBareUnlessItIsLeftToGrow) {
    const auto max_plant_weight = [](bool bare) {
        const Terrain terrain(with_landmark({.at = {3000, 2000}, .height = 100, .bare = bare}));
        const Image weights = read_whole(weights_raster(terrain, {{2960, 1960}, 8, 11, 11}));
        return std::ranges::max(weights, {}, &Pixel::green).green;
    };
    EXPECT_EQ(max_plant_weight(true), 0);
    EXPECT_GT(max_plant_weight(false), 200);
}

TEST(Landmarks, APatchKeepsItsNodes) {
    const auto patch = test::small_dem(2.5);
    const Terrain terrain({.landmarks = {{.at = {-90, 7.5}, .patch = {patch}}}});
    EXPECT_TRUE(terrain.heights({{-100, 0}, 2.5, 9, 7}).heights == patch->heights);
    EXPECT_THAT([] { Terrain({.landmarks = {{.margin = -1}}}); },
                test::fails_with(ErrorKind::bad_value, "landmarks.0.margin"));
}

TEST(Landmarks, APadMayBeAPolygon) {
    const Terrain terrain(
        with_landmark({.height = 900, .points = {{3000, 2000}, {3100, 2000}, {3000, 2100}}}));
    const Window window = {{2990, 1990}, 10, 13, 13};
    const Grid<float> heights = terrain.heights(window).heights;
    const Grid<float> numbers = read_whole(landmark_raster(terrain, window));
    for (int z = 0; z < 13; ++z) {
        for (int x = 0; x < 13; ++x) {
            const bool is_inside = x >= 1 && z >= 1 && x + z <= 12;
            EXPECT_EQ(heights(x, z) == 900, is_inside) << x << "," << z;
            EXPECT_EQ(numbers(x, z), is_inside ? 1 : 0) << x << "," << z;
        }
    }
}

}  // namespace
}  // namespace tafoni
