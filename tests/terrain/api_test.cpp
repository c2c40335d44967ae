// Terrain's public API: window choice, error messages, point and tile queries, and the basic layers.
#include <tafoni/terrain/layers.h>

#include "support/errors.h"
#include "terrain/fixtures.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni {
namespace {

using test::fails_with;
using test::small_dem;
using test::with_dem;

const TerrainParams fractal_params = {.method = TerrainMethod::fractal};

auto has_dimensions(int width, int height, double spacing) {
    return testing::FieldsAre(testing::_, testing::DoubleEq(spacing), width, height);
}

/// A terrain that rises 0.5 m per metre eastwards, and 0.25 m southwards.
Terrain ramp_terrain() {
    Grid<float> heights(9, 9);
    for (int row = 0; row < 9; ++row) {
        for (int column = 0; column < 9; ++column)
            heights(column, row) = static_cast<float>(column * 8 + row * 4);
    }
    return Terrain(with_dem({.method = TerrainMethod::fractal, .roughness = 0},
                            std::make_shared<Heightfield>(Heightfield{heights, {.spacing = 16}})));
}

TEST(ChooseWindow, AnyTwoGiveTheThird) {
    const Terrain terrain(fractal_params);
    EXPECT_THAT(terrain.choose_window({.samples = {{101, 51}}, .spacing = 3}), has_dimensions(101, 51, 3));
    EXPECT_THAT(terrain.choose_window({.samples = {{101}}, .size = {{50}}}), has_dimensions(101, 101, 0.5));
    EXPECT_THAT(terrain.choose_window({.spacing = 0.1, .size = {{0.7, 3}}}), has_dimensions(8, 31, 0.1));
    EXPECT_THAT(terrain.choose_window({.size = {{4000}}}), has_dimensions(2001, 2001, 2));
}

TEST(ChooseWindow, AnInputIsTakenWhole) {
    const Terrain terrain(with_dem(fractal_params, small_dem()));
    EXPECT_THAT(terrain.choose_window({}), has_dimensions(2049, 1537, 1000.0 / 256));
    EXPECT_THAT(terrain.choose_window({.spacing = 10}), has_dimensions(801, 601, 10));
    EXPECT_EQ(terrain.choose_window({}).origin, glm::dvec2(0));
}

TEST(ChooseWindow, TheScenicPlaceHasHillsAndWater) {
    for (int seed = 0; seed < 12; ++seed) {
        const Terrain terrain({.seed = seed, .method = TerrainMethod::fractal});
        const Range range = value_range(height_raster(terrain, terrain.choose_window({})));
        EXPECT_LT(range.low, 0) << seed;
        EXPECT_GT(range.high, 500) << seed;
    }
}

TEST(Terrain, RefusesWhatIsOutOfRangeWithTheFix) {
    const Terrain terrain(fractal_params);
    const auto bad_value_error = [](const char* words) { return fails_with(ErrorKind::bad_value, words); };
    EXPECT_THAT([&] { (void)terrain.choose_window({.spacing = 0.01, .size = {{1e6}}}); },
                bad_value_error("15.3 m or more"));
    EXPECT_THAT(
        [&] {
            (void)terrain.choose_window({.samples = {{9}}, .size = {{4, 5}}});
        },
        bad_value_error("oblong"));
    EXPECT_THAT([&] { (void)terrain.heights({{0, 0}, 1, 60000, 60000}); }, bad_value_error("--memory"));
    EXPECT_THAT([&] { (void)terrain.heights({{0, 0}, 0, 4, 4}); }, bad_value_error("spacing"));
    EXPECT_THAT([&] { (void)terrain.sample({NAN, 0, 0}, 1); }, bad_value_error("too far out"));
    EXPECT_THAT([&] { (void)terrain.tile({99, 0, 0}); }, bad_value_error("no level 99"));
    EXPECT_THAT([&] { (void)terrain.tile({0, INT64_MAX, 0}); }, bad_value_error("too far out"));
    EXPECT_THAT([] { Terrain({.roughness = -1}); }, bad_value_error("roughness"));
}

TEST(Terrain, RefusesADemWithVoids) {
    Heightfield holed = *small_dem();
    holed.heights(3, 2) = NAN;
    EXPECT_THAT([&] { Terrain(with_dem(fractal_params, std::make_shared<Heightfield>(holed))); },
                fails_with(ErrorKind::bad_input, "column 3, row 2"));
}

TEST(Terrain, APointHasTheGroundsHeightAndNormal) {
    const SurfacePoint point = ramp_terrain().sample({61.25, 0, 70.5}, 2);
    EXPECT_NEAR(point.height, 61.25 * 0.5 + 70.5 * 0.25, 1e-4);
    EXPECT_LT(glm::distance(point.normal, glm::normalize(glm::vec3(-0.5, 1, -0.25))), 1e-5);
}

TEST(Terrain, TheErrorBoundCoversTheChildrenAndShrinks) {
    const Terrain terrain(fractal_params);
    const TileKey key = {12, 1, -2};
    const auto parent = terrain.tile(key);
    const auto child = terrain.tile({13, 3, -4});
    float moved = 0;
    for (int row = 0; row <= 128; ++row) {
        for (int column = 0; column < 128; ++column) {
            const float edge = (parent->heights(128 + column, row) + parent->heights(129 + column, row)) / 2;
            moved = std::max(moved, std::abs(child->heights(2 * column + 1, 2 * row) - edge));
        }
    }
    EXPECT_GE(terrain.error_bound(key), moved);
    EXPECT_LT(terrain.error_bound(key), 6 * moved);
    EXPECT_LT(terrain.error_bound({16, 16, -32}), terrain.error_bound(key) / 4);
}

TEST(Layers, TheHeightRasterIsTheWindow) {
    const Terrain terrain(fractal_params);
    const Window window = {{-500, 300}, 24, 90, 300};
    const Grid<float> heights = terrain.heights(window).heights;
    const RasterSource<float> raster = height_raster(terrain, window);
    for_each_strip(raster, {}, "", [&](int row, GridView<float> strip) {
        EXPECT_TRUE(Grid<float>(strip) == Grid<float>(heights.view().part(0, row, 90, strip.height)));
    });
    const auto [low, high] = std::minmax_element(heights.begin(), heights.end());
    EXPECT_EQ(value_range(raster), (Range{*low, *high}));
}

TEST(Layers, TheNormalMapHasGreenToTheNorth) {
    // The ramp faces west and north: (-0.436, 0.218, 0.873).
    EXPECT_EQ(read_whole(normal_raster(ramp_terrain(), {{48, 48}, 4, 3, 3}))(0, 0),
              (Pixel{72, 155, 239, 255}));
}

TEST(Layers, TheMeshFacesUpAndLiesOnTheGround) {
    const Scene scene = terrain_scene(ramp_terrain(), {{48, 56}, 4, 5, 3});
    const Mesh& mesh = *scene.nodes.at(0).mesh;
    EXPECT_EQ(scene.origin, glm::dvec3(48, 0, 56));
    EXPECT_EQ(mesh.positions.back(), glm::vec3(16, 64 * 0.5 + 64 * 0.25, 8));
    ASSERT_EQ(mesh.triangles.size(), 16);
    for (const auto& [a, b, c] : mesh.triangles) {
        const glm::vec3 facing =
            glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        EXPECT_LT(glm::distance(glm::normalize(facing), mesh.normals[a]), 1e-5);
    }
}

TEST(Layers, CoarseningKeepsTheGroundCovered) {
    EXPECT_THAT(coarsened({{0, 0}, 10, 5121, 5121}, 1025 * 1025), has_dimensions(641, 641, 80));
    EXPECT_THAT(coarsened({{0, 0}, 1, 1000, 501}, 200000), has_dimensions(501, 251, 999.0 / 500));
    EXPECT_THAT(coarsened({{0, 0}, 1, 100, 100}, 10000), has_dimensions(100, 100, 1));
}

/// Runs tasks in reverse order, and counts those that could have run in parallel.
class CountingExecutor final : public Executor {
public:
    void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
        parallel_tasks += count;
        for (std::size_t i = count; i-- > 0;) task(i);
    }
    [[nodiscard]] int concurrency() const override { return 4; }

    std::size_t parallel_tasks = 0;
};

TEST(Draining, RunsOnTheContextsExecutorInAnyOrder) {
    const auto dem =
        std::make_shared<const Heightfield>(Terrain(fractal_params).heights({{0, 0}, 32, 300, 300}));
    const auto executor = std::make_shared<CountingExecutor>();
    const Terrain backwards(with_dem({}, dem), Terrain::default_cache_bytes, {executor});
    EXPECT_GT(executor->parallel_tasks, 20);
    const Window window = {{-320, -320}, 16, 64, 640};
    EXPECT_TRUE(backwards.heights(window).heights == Terrain(with_dem({}, dem)).heights(window).heights);
}

}  // namespace
}  // namespace tafoni
