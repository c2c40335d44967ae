// The variety of the default landscape, and the colour, biome and mesh layers.
#include <tafoni/terrain/layers.h>

#include "support/errors.h"
#include "terrain/fixtures.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <set>

namespace tafoni {
namespace {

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
