// Landmarks, the variety of the default landscape, and the colour, biome and mesh layers.
#include <tafoni/terrain/layers.h>

#include "support/errors.h"
#include "terrain/fixtures.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <set>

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

TEST(Landscape, TheDefaultWindowHasMountainsAndWater) {
    for (int seed = 0; seed < 6; ++seed) {
        const Terrain terrain({.seed = seed});
        const Window window = coarsened(terrain.choose_window({}), 257 * 257);
        const Range range = value_range(height_raster(terrain, window));
        const auto standing = std::ranges::count_if(read_whole(biome_map(terrain, window).indices),
                                                    [](float biome) { return biome <= 1; });
        EXPECT_GT(range.high - std::max(range.low, 0.0), 1000) << seed;
        EXPECT_GT(standing, 257 * 257 / 50) << seed;
    }
}

TEST(Landscape, OneFlightCrossesPlainsHillsAndMountains) {
    const Grid<float> heights = Terrain({}).heights({{-256000, -256000}, 1024, 500, 500}).heights;
    int kinds[3] = {};
    for (int i = 0; i < 50 * 50; ++i) {
        const auto [low, high] =
            std::ranges::minmax(Grid<float>(heights.view().part(i % 50 * 10, i / 50 * 10, 10, 10)));
        if (low > 0) ++kinds[(high - low > 120) + (high - low > 700)];
    }
    EXPECT_THAT(kinds, testing::Each(testing::Gt(30)));
}

TEST(Landscape, LayersAgreeWhereWindowsOverlap) {
    const Terrain terrain({});
    const glm::dvec2 origin = terrain.choose_window({}).origin;
    for (const double spacing : {128.0, 100.0}) {
        const Window whole = {glm::floor(origin / spacing) * spacing, spacing, 260, 260};
        const Window part = {whole.origin + glm::dvec2(31, 77) * spacing, spacing, 150, 90};
        for (const auto layer : {color_raster, weights_raster}) {
            EXPECT_TRUE(read_whole(layer(terrain, part)) ==
                        Image(read_whole(layer(terrain, whole)).view().part(31, 77, 150, 90)));
        }
        const Grid<float> biomes = read_whole(biome_map(terrain, whole).indices);
        EXPECT_GE(std::set(biomes.begin(), biomes.end()).size(), 7);
        EXPECT_GT(value_range(flow_raster(terrain, whole)).high, 2e7);
    }
}

TEST(Landscape, TheSceneHasATextureAndItsWater) {
    const Terrain terrain(test::with_dem({}, test::small_dem()));
    const Window window = {{0, 0}, 125, 65, 49};
    const Scene scene = terrain_scene(terrain, window);
    ASSERT_EQ(scene.nodes.size(), 2);
    EXPECT_TRUE(*scene.nodes[0].material->albedo == read_whole(color_raster(terrain, window)));
    EXPECT_EQ(scene.nodes[0].mesh->uvs.front(), 0.5F / glm::vec2(65, 49));

    const Mesh& water = *scene.nodes[1].mesh;
    double area = 0;
    for (const auto& [a, b, c] : water.triangles)
        area +=
            glm::cross(water.positions[b] - water.positions[a], water.positions[c] - water.positions[a]).y /
            2;
    const auto wet =
        std::ranges::count_if(terrain.heights(window).heights, [](float height) { return height < 0; });
    EXPECT_NEAR(area / (wet * 125.0 * 125), 1.2, 0.3);
}

}  // namespace
}  // namespace tafoni
