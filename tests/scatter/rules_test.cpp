// Which ground gets stones, and how they rest on it.
#include <tafoni/landing/landing.h>
#include <tafoni/scatter/layers.h>
#include <tafoni/terrain/layers.h>

#include "scatter/fixtures.h"
#include "support/errors.h"
#include "support/stone_checks.h"

#include <glm/gtc/quaternion.hpp>

#include <map>
#include <numbers>

namespace tafoni::test {
namespace {

/// A parabolic valley of height x^2 / 400. Water lies north of Z = 0, and woods south of Z = 100.
class Valley final : public FlatSurface {
public:
    [[nodiscard]] SurfacePoint sample(const glm::dvec3& position, double /*spacing*/) const override {
        return {static_cast<float>(position.x * position.x / 400),
                glm::normalize(glm::dvec3(-position.x / 200, 1, 0))};
    }
    [[nodiscard]] std::vector<std::string> biomes() const override { return {"grass", "woods"}; }
    [[nodiscard]] Grid<Habitat> survey(const SurveyGrid& grid) const override {
        Grid<Habitat> found = FlatSurface::survey(grid);
        for (int row = 0; row < grid.side; ++row) {
            for (Habitat& habitat : found.row(row))
                habitat = {habitat.ground, grid.place(0, row).z > 100, grid.place(0, row).z < 0};
        }
        return found;
    }
};

/// Expects the stones to span `wanted` along an axis, ending at most 2 m outside it or `fade` inside it.
void expect_span(const ScatterRules& rules, int axis, Range wanted, double fade) {
    ScatterLayer layer = plain_layer({0.3, 0.5}, 2, 400);
    layer.rules = rules;
    layer.rules.patchiness = 0;
    const auto stones =
        Scatter({1, {layer}}, std::make_shared<Valley>()).stones_in({{0, -60}, {160, 160}}, any_size);
    ASSERT_GT(stones.size(), 50);
    const auto [first, last] = std::ranges::minmax(
        stones, {}, [axis](const Stone& stone) { return stone.transform.translation[axis]; });
    EXPECT_THAT(first.transform.translation[axis] - wanted.low,
                testing::AllOf(testing::Gt(-2), testing::Lt(fade)));
    EXPECT_THAT(wanted.high - last.transform.translation[axis],
                testing::AllOf(testing::Gt(-2), testing::Lt(fade)));
}

TEST(ScatterRules, KeepToSlopesHeightsShoresAndBiomes) {
    const auto at_slope = [](double degrees) { return 200 * std::tan(degrees * std::numbers::pi / 180); };
    expect_span({.slope = {10, 30}}, 0, {at_slope(10), at_slope(30)}, 5);
    expect_span({.height = {4, 25}}, 0, {40, 100}, 6);
    expect_span({}, 2, {0, 160}, 2);
    expect_span({.water = {-8, 6}}, 2, {-9, 5}, 2);
    expect_span({.water = {40, 120}}, 2, {36, 116}, 10);  // This shore is located to half of 8 m.
    expect_span({.biomes = "woods"}, 2, {101, 160}, 2);
    expect_span({.biomes = " -woods"}, 2, {0, 101}, 2);
    EXPECT_THAT([] { expect_span({.biomes = "wods"}, 0, {}, 0); },
                fails_with(ErrorKind::bad_value, "'woods'"));
}

TEST(ScatterRules, FollowAMask) {
    auto mask = std::make_shared<Image>(100, 1, Pixel{0, 0, 0, 255});
    std::ranges::fill(mask->row(0).subspan(50), Pixel{255, 255, 255, 255});
    expect_span({.mask = {mask}, .mask_origin = glm::dvec2(20, 0), .mask_size = Extent<double>{80, 200}}, 0,
                {60, 100}, 1);
    EXPECT_THAT([&] { expect_span({.mask = {mask}}, 0, {}, 0); },
                fails_with(ErrorKind::bad_value, "mask-origin"));

    // On a globe, the mask's white half is the eastern hemisphere.
    ScatterLayer layer = plain_layer({1, 2}, 2, 400);
    layer.rules.mask = {mask};
    const Scatter globe({1, {layer}}, std::make_shared<FlatSurface>(1e5));
    EXPECT_THAT(globe.stones_near({1, 0.3, 0}, 30, any_size), testing::Not(testing::IsEmpty()));
    EXPECT_THAT(globe.stones_near({-1, 0.3, 0}, 30, any_size), testing::IsEmpty());
    // The mask is interpolated across the date line as between any two pixels.
    EXPECT_THAT(globe.stones_near({-0.005, 0, -1}, 30, any_size), testing::Not(testing::IsEmpty()));
}

class OnTerrain : public testing::Test {
protected:
    OnTerrain() {
        params.layers[0].rules = {
            .slope = {0, 90}, .water = {-no_scatter_limit, no_scatter_limit}, .patchiness = 0};
        params.layers[0].look.shapes = 3;
    }

    ScatterParams params = {1, {plain_layer({0.3, 6}, 2, 500)}};
    TerrainParams world = {.seed = 3, .method = TerrainMethod::fractal, .roughness = 2};
};

TEST_F(OnTerrain, NoStoneTouchesALandmark) {
    world.landmarks = {{.at = {5, 5}, .size = {20, 30}, .margin = 0}};
    const auto stones =
        Scatter(params, std::make_shared<Terrain>(world)).stones_near({0, 0, 0}, 50, any_size);
    double nearest = INFINITY;
    for (const Stone& stone : stones) {
        const glm::dvec3& at = stone.transform.translation;
        const double beyond =
            glm::length(glm::max(glm::abs(glm::dvec2(at.x, at.z) - 5.0) - glm::dvec2(10, 15), 0.0));
        nearest = std::min(nearest, beyond - stone.transform.scale);
    }
    EXPECT_THAT(nearest, testing::AllOf(testing::Gt(0), testing::Lt(0.3)));
}

TEST_F(OnTerrain, StonesAreBeddedInAWindowsMeshAndAlikeInTheNextWindow) {
    const auto terrain = std::make_shared<Terrain>(world);
    const Scatter scatter(params, terrain);
    const auto seated = [&](const Window& window) {
        std::vector<Stone> stones = scatter.stones_in(bounds_of(window), any_size);
        seat_on_window(scatter, stones, *terrain, window);
        return stones;
    };
    for (const double spacing : {0.5, 3.0}) {
        const int samples = static_cast<int>(48 / spacing) + 1;
        const Window window = {{999999999, -3}, spacing, samples, samples};
        const Scene scene =
            terrain_scene(*terrain, {window.origin - 6.0, spacing, samples * 5 / 4, samples * 5 / 4});
        const auto ground = above(placed_soup(*scene.nodes[0].mesh, {scene.origin}));
        const std::vector<Stone> stones = seated(window);
        ASSERT_GT(stones.size(), 800);
        int hidden = 0;
        for (const Stone& stone : stones) {
            const auto [lowest, highest] = clearances(
                placed_soup(*scatter.models()[stone.model].levels[0].mesh, stone.transform), ground);
            ASSERT_LT(lowest, 0);
            hidden += highest < 0 ? 1 : 0;
        }
        EXPECT_LT(hidden, stones.size() / 50);
        const std::vector<Stone> next = seated({window.origin + 9.0, spacing, samples / 2, samples / 2});
        EXPECT_GT(next.size(), 100);
        for (const Stone& stone : next) ASSERT_NE(std::ranges::find(stones, stone), stones.end());
    }
}

TEST_F(OnTerrain, AStoneFarWiderThanTheWindowIsSeatedByItsFeet) {
    params.layers[0].sizes = {{100, 200}, 2, 0.1};
    const auto terrain = std::make_shared<Terrain>(world);
    const Scatter scatter(params, terrain);
    std::vector<Stone> stones = {scatter.stones_near({0, 0, 0}, 1000, any_size).at(0)};
    Stone by_points = stones[0];
    const glm::dvec3 at = by_points.transform.translation;
    scatter.seat(by_points, [&](const glm::dvec3& foot) { return terrain->sample(foot, 0.01).height; });
    seat_on_window(scatter, stones, *terrain, {{at.x - 1, at.z - 1}, 0.01, 201, 201},
                   {.memory_budget = 1 << 20});
    EXPECT_NEAR(stones[0].transform.translation.y, by_points.transform.translation.y, 0.05);
}

TEST_F(OnTerrain, StonesAreSeatedOnAMeshAndNotBesideIt) {
    const Scatter scatter(params, std::make_shared<Terrain>(world));
    const std::vector<Stone> before = scatter.stones_near({0, 0, 0}, 100, any_size);
    // A slope that covers only the land east of X = 0.
    Mesh slope;
    slope.positions = {{0, 0, -500}, {0, 0, 500}, {500, 100, 0}};
    slope.triangles = {{0, 1, 2}};
    std::vector<Stone> stones = before;
    seat_on_mesh(scatter, stones, slope, {0, 40, 0});
    int seated = 0;
    int beside = 0;
    for (std::size_t i = 0; i < stones.size(); ++i) {
        Stone expected = before[i];
        const double x = expected.transform.translation.x;
        if (std::abs(x) < 20) continue;
        if (x > 0) scatter.seat(expected, [](const glm::dvec3& foot) { return 40 + 0.2 * foot.x; });
        ++(x > 0 ? seated : beside);
        EXPECT_NEAR(stones[i].transform.translation.y, expected.transform.translation.y, 1e-3) << x;
    }
    EXPECT_GT(std::min(seated, beside), 5);
}

TEST(OnAPlanet, ASiteHasThePlanetsOwnStones) {
    const auto planet = std::make_shared<Planet>(
        PlanetParams{.method = PlanetMethod::fractal, .radius = 2e5, .ocean = 0, .air = false});
    ScatterLayer layer = plain_layer({0.5, 6}, 2, 300);
    layer.rules.slope = {0, 90};
    const Scatter scatter({1, {layer}}, planet);
    // Far from the landing site's centre, where the site's axes differ from the local ones.
    const LatLon site = {0, 0};
    const double east = 2 * 2e5 * std::tan(0.25);
    const auto stones = site_stones(scatter, *planet, site, {{east - 30, -30}, {east + 30, 30}}, any_size);
    std::map<std::int64_t, Stone> own;
    for (const Stone& stone : scatter.stones_near({std::sin(0.5), 0, std::cos(0.5)}, 45, any_size))
        own[stone.id] = stone;
    ASSERT_GT(stones.size(), 250);
    EXPECT_EQ(overlapping_pairs(spheres_of(stones, true)), 0);
    const glm::dmat3 axes = {
        {std::cos(0.5), 0, -std::sin(0.5)}, {std::sin(0.5), 0, std::cos(0.5)}, {0, -1, 0}};
    for (const Stone& stone : stones) {
        const Transform& there = own.at(stone.id).transform;
        EXPECT_EQ(stone.transform.scale, there.scale);
        EXPECT_NEAR(stone.transform.translation.y, glm::length(there.translation) - 2e5, 1e-6);
        const glm::dvec3 corner = {1, 2, 3};
        ASSERT_LT(glm::distance(axes * (stone.transform.rotation * corner), there.rotation * corner), 2e-3);
    }
}

}  // namespace
}  // namespace tafoni::test
