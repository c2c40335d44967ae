// What grows where: on ground of one climate, and on real terrain.
#include <tafoni/planet/planet.h>
#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/recipe/terrain_recipe.h>
#include <tafoni/scatter/layers.h>
#include <tafoni/terrain/layers.h>

#include "render/tracer.h"
#include "scatter/fixtures.h"
#include "support/stone_checks.h"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <set>

namespace tafoni::test {
namespace {

constexpr Range trees_only = {2, INFINITY};

class OneClimate final : public FlatSurface {
public:
    OneClimate(float temperature, float moisture, float canopy)
        : habitat_{.canopy = canopy, .temperature = temperature, .moisture = moisture} {}

    [[nodiscard]] Grid<Habitat> survey(const SurveyGrid& grid) const override {
        return {grid.side, grid.side, habitat_};
    }

private:
    Habitat habitat_;
};

/// The preset, with few and coarse models.
ScatterLayer quick_vegetation() {
    ScatterLayer layer = scatter_layer("vegetation");
    layer.look.shapes = 1;
    for (ScatterPlant& species : layer.plants)
        species.plant.detail = {{species.plant.detail.triangles[1]}, false, 256};
    return layer;
}

Scatter vegetation_in(float temperature, float moisture, float canopy) {
    return {{1, {quick_vegetation()}}, std::make_shared<OneClimate>(temperature, moisture, canopy)};
}

std::set<std::string> families_of(const Scatter& scatter, std::span<const Stone> plants) {
    std::set<std::string> families;
    for (const Stone& plant : plants) {
        const std::string& name = scatter.models()[plant.model].name;
        families.insert(name.substr(name.find('_') + 1, name.rfind('_') - name.find('_') - 1));
    }
    return families;
}

/// The discs that the trunks and stones stand on.
std::vector<BoundingSphere> feet_of(const Scatter& scatter, std::span<const Stone> stones) {
    std::vector<double> radii;
    for (const Model& model : scatter.models()) {
        const Mesh& mesh = *model.levels.front().mesh;
        double radius = model.collider ? 0 : 1;
        if (model.collider && !model.collider->triangles.empty()) {
            for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
                const bool is_trunk = mesh.wind[i].x == 0;
                if (is_trunk && std::abs(mesh.positions[i].y) < 0.005)
                    radius = std::max<double>(radius, glm::length(mesh.positions[i]));
            }
        }
        radii.push_back(radius);
    }
    std::vector<BoundingSphere> feet;
    for (const Stone& stone : stones) {
        if (radii[stone.model] > 0)
            feet.push_back({stone.transform.translation * glm::dvec3(1, 0, 1),
                            radii[stone.model] * stone.transform.scale});
    }
    return feet;
}

/// The share of a square at the origin where a ray from above meets a tree.
double crown_cover(const Scatter& scatter, double side) {
    constexpr int rays = 150;
    const std::vector<Stone> trees = scatter.stones_in({{-15, -15}, {side + 15, side + 15}}, trees_only);
    std::vector<int> used(trees.size());
    std::ranges::transform(trees, used.begin(), &Stone::model);
    Scene scene;
    add_stones(scene, trees, painted_models(scatter, used));
    const render::RayTracer tracer(scene, {});
    int hits = 0;
    for (int i = 0; i < rays * rays; ++i)
        hits += tracer.is_occluded(
                    {glm::dvec3(glm::ivec3(i / rays, 0, i % rays)) * (side / rays) + glm::dvec3(0, 99, 0),
                     {0, -1, 0}},
                    99)
                    ? 1
                    : 0;
    return static_cast<double>(hits) / (rays * rays);
}

TEST(Vegetation, SpeciesFollowTheClimate) {
    using Families = std::set<std::string>;
    const auto trees_in = [](float temperature, float moisture, float canopy) {
        const Scatter scatter = vegetation_in(temperature, moisture, canopy);
        return families_of(scatter, scatter.stones_in({{0, 0}, {400, 400}}, trees_only));
    };
    EXPECT_EQ(trees_in(5.5, 3, 1), (Families{"birch", "spruce"}));
    EXPECT_EQ(trees_in(14, 1.3F, 1), (Families{"oak", "pine"}));
    EXPECT_EQ(trees_in(26, 2, 1), (Families{"oak", "palm"}));
    EXPECT_EQ(trees_in(24, 0.5, 0), Families{"acacia"});
    EXPECT_EQ(trees_in(22, 0.12F, 0), Families{"saguaro"});
    EXPECT_EQ(trees_in(0, 2, 0), Families{});
}

TEST(Vegetation, TreesAreStuntedAtTheTreeLine) {
    const auto tallest = [](float temperature) {
        return vegetation_in(temperature, 3, 0.5)
            .stones_in({{0, 0}, {100, 100}}, trees_only)
            .at(0)
            .transform.scale;
    };
    EXPECT_LT(tallest(3.3F), 0.55 * tallest(6));
}

class Forest : public testing::TestWithParam<std::pair<float, float>> {};

TEST_P(Forest, HasAFewHundredStemsAHectareAndTheCoverOfTheCanopy) {
    const auto [temperature, canopy] = GetParam();
    const Scatter scatter = vegetation_in(temperature, 1.4F, canopy);
    EXPECT_NEAR(crown_cover(scatter, 250), canopy, 0.15);
    const double stems = static_cast<double>(scatter.stones_in({{0, 0}, {300, 300}}, trees_only).size()) / 9;
    EXPECT_TRUE(canopy < 1 || (stems > 200 && stems < 800)) << stems;
}

INSTANTIATE_TEST_SUITE_P(Vegetation, Forest,
                         testing::Values(std::pair(6, 1), std::pair(8.5, 1), std::pair(13, 1),
                                         std::pair(26, 1), std::pair(6, 0.5), std::pair(13, 0.5)));

TEST(Vegetation, RegionsAgreeFarOutAndNoTrunkOverlapsAnotherOrAStone) {
    const ScatterParams params = {3, {plain_layer({0.5, 6}, 2, 150), quick_vegetation()}};
    const Scatter scatter(params, std::make_shared<OneClimate>(8, 1.4F, 0.9F));
    const glm::dvec2 far = {1e9, -1e9};
    const std::vector<Stone> whole = scatter.stones_in({far, far + 120.0}, any_size);
    std::vector<Stone> pieced;
    for (int i = 0; i < 9; ++i) {
        const glm::dvec2 low = far + 40.0 * glm::dvec2(i % 3, i / 3);
        for (const Range& sizes : {Range{0, 5}, Range{5, INFINITY}})
            std::ranges::copy(scatter.stones_in({low, low + 40.0}, sizes), std::back_inserter(pieced));
    }
    std::ranges::sort(pieced, std::greater(), [](const Stone& stone) { return stone.transform.scale; });
    EXPECT_TRUE(pieced == whole);
    EXPECT_GT(feet_of(scatter, whole).size(), 1000);
    EXPECT_EQ(overlapping_pairs(feet_of(scatter, whole)), 0);
}

TEST(Vegetation, GrowsOnAPlanet) {
    const auto planet = std::make_shared<const Planet>(PlanetParams{});
    const Scatter scatter({1, {quick_vegetation()}}, planet);
    const glm::dvec3 place = direction_of(planet->scenic_place()) * planet->params().radius;
    const std::vector<Stone> trees = scatter.stones_near(place, 600, trees_only);
    ASSERT_GT(trees.size(), 20);
    for (const Stone& tree : trees)
        EXPECT_GT(glm::dot(tree.transform.rotation * glm::dvec3(0, 1, 0), glm::normalize(place)), 0.99);
}

struct Landscape {
    std::string preset;
    int seed;
    glm::dvec2 origin;
};

class OnTerrain : public testing::TestWithParam<Landscape> {};

TEST_P(OnTerrain, NoTrunkFloatsOrStandsInWaterOrOnACliff) {
    TerrainParams world =
        preset_parameters(find_generator("terrain"), GetParam().preset).as<TerrainRecipe>().world;
    world.seed = GetParam().seed;
    const Terrain terrain(world);
    const Window window = {GetParam().origin, 1, 769, 769};
    const Scatter scatter({world.seed, {quick_vegetation()}}, std::make_shared<const Terrain>(terrain));
    std::vector<Stone> trees = scatter.stones_in({window.origin + 4.0, window.origin + 764.0}, trees_only);
    seat_on_window(scatter, trees, terrain, window);
    const Grid<float> ground = terrain.heights(window).heights;
    const Grid<float> water = read_whole(water_raster(terrain, window));
    const Grid<float> slope = read_whole(mask_raster(terrain, window, GroundMask::slope));
    ASSERT_GT(trees.size(), 1000);
    ASSERT_GT(std::ranges::count_if(water, [](float level) { return !std::isnan(level); }), 500);
    int floating = 0;
    int wet = 0;
    int on_cliffs = 0;
    for (const Stone& tree : trees) {
        const glm::dvec3& foot = tree.transform.translation;
        const glm::ivec2 cell = glm::dvec2(foot.x, foot.z) - window.origin;
        const glm::ivec2 nearest = glm::dvec2(foot.x, foot.z) - window.origin + 0.5;
        floating += foot.y > std::max({ground(cell.x, cell.y), ground(cell.x + 1, cell.y),
                                       ground(cell.x, cell.y + 1), ground(cell.x + 1, cell.y + 1)}) +
                                 1e-3;
        wet += water(nearest.x, nearest.y) > ground(nearest.x, nearest.y);
        on_cliffs += slope(nearest.x, nearest.y) > 60;
    }
    EXPECT_EQ(floating, 0);
    EXPECT_EQ(wet, 0);
    // Trees are placed by the ground at 8 m, so a few stand on ledges that only finer ground shows.
    EXPECT_LT(on_cliffs, 0.01 * trees.size());
}

INSTANTIATE_TEST_SUITE_P(Vegetation, OnTerrain,
                         testing::Values(Landscape{"hills", 1, {-60928, -226048}},
                                         Landscape{"fjords", 3, {-36400, 133800}}),
                         [](const auto& each) { return each.param.preset; });

}  // namespace
}  // namespace tafoni::test
