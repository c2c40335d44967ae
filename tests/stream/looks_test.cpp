// Checks the `TileLook` of terrains and planets against their other layers.
#include <tafoni/planet/planet.h>
#include <tafoni/terrain/layers.h>

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <numeric>

namespace tafoni {
namespace {

glm::vec3 decode_normal(const Pixel& normal) {
    return glm::vec3(normal.red, normal.green, normal.blue) / 127.5F - 1.0F;
}

TEST(Look, OfTerrainIsItsLayers) {
    const Terrain terrain({});
    const TileKey key = {terrain.level_for(4096), -1, 0};
    const Window window = {{-256 * 4096, 0}, 4096, 257, 257};
    const TileLook look = terrain.look(key);
    const Grid<float> ground = terrain.tile(key)->heights;
    const Grid<float> water = read_whole(water_raster(terrain, window));
    const Image color = read_whole(color_raster(terrain, window));
    int open_water = 0;
    for (std::size_t i = 0; i < ground.size(); ++i) {
        const bool is_dry = std::isnan(water.data()[i]);
        ASSERT_EQ(look.heights.data()[i], is_dry ? ground.data()[i] : water.data()[i]);
        ASSERT_EQ(look.color.data()[i].green, color.data()[i].green);
        ASSERT_TRUE(!is_dry || look.color.data()[i].alpha == 0);
        open_water += look.color.data()[i].alpha / 255;
    }
    EXPECT_THAT(open_water, testing::AllOf(testing::Gt(1000), testing::Lt(65000)));
    const TileLook east = terrain.look({key.level, 0, 0});
    for (int row = 0; row <= tile_cells; ++row)
        ASSERT_EQ(look.normals(tile_cells, row), east.normals(0, row));
}

TEST(Look, OfAPlanetIsItsTileUnderItsWater) {
    const Planet planet({.method = PlanetMethod::fractal, .ocean = 0.5});
    const TileKey key = {1, 7, 1};
    const TileLook look = planet.look(key);
    const Patch patch = planet.patch(planet.patch_key(key));
    for (int row = 0; row <= tile_cells; row += 8) {
        for (int column = 0; column <= tile_cells; column += 8) {
            const glm::dvec3 up = glm::normalize(patch.positions(column, tile_cells - row));
            ASSERT_LT(glm::distance(look.verticals(column, row), up), 1e-14);
            ASSERT_NEAR(look.heights(column, row), std::max(patch.heights(column, tile_cells - row), 0.0F),
                        0.01);
            ASSERT_GT(glm::dot(decode_normal(look.normals(column, row)), glm::vec3(up)), 0.4);
        }
    }
    // Triangles wind anticlockwise, seen from outside.
    const auto& at = look.verticals;
    EXPECT_GT(glm::dot(glm::cross(at(0, 1) - at(0, 0), at(1, 0) - at(0, 0)), at(0, 0)), 0);
}

TEST(Look, OfAPlanetHasSandUnderItsSeas) {
    const TileLook look =
        Planet({.method = PlanetMethod::fractal, .ocean = 0.5}).look_with_materials({1, 7, 1});
    std::array<int, 2> sandy = {};
    std::array<int, 2> all = {};
    for (int row = 0; row < look.materials.height(); ++row) {
        for (int column = 0; column < look.materials.width(); ++column) {
            const MaterialWeights& weights = look.materials(column, row);
            ASSERT_EQ(std::accumulate(weights.begin(), weights.end(), 0), 255);
            const int is_wet = look.color(2 * column, 2 * row).alpha / 255;
            ++all[is_wet];
            sandy[is_wet] += weights[static_cast<int>(GroundMaterial::sand)] / 200;
        }
    }
    EXPECT_LT(sandy[0], 0.5 * all[0]);
    EXPECT_GT(sandy[1], 0.9 * all[1]);
}

}  // namespace
}  // namespace tafoni
