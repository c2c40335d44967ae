// Where stones lie on uniformly suitable ground: determinism, overlaps and the size distribution.
#include <tafoni/core/error.h>

#include "scatter/fixtures.h"
#include "support/errors.h"
#include "support/hash.h"
#include "support/stone_checks.h"

#include <glm/geometric.hpp>

#include <cfenv>
#include <numbers>
#include <set>

namespace tafoni::test {
namespace {

using Stones = std::vector<Stone>;

const ScatterParams crowded_params = {7, {plain_layer({0.2, 5}, 2.2, 700), plain_layer({0.3, 2}, 1.5, 500)}};

Stones stones_within(Stones stones, const Rectangle& rectangle) {
    std::erase_if(stones, [&](const Stone& stone) {
        const glm::dvec3& at = stone.transform.translation;
        return at.x < rectangle.low.x || at.x >= rectangle.high.x || at.z < rectangle.low.y ||
               at.z >= rectangle.high.y;
    });
    return stones;
}

std::uint64_t hash_of(const Stones& stones) {
    std::uint64_t hash = empty_hash;
    add_bytes(hash, stones);
    return hash;
}

class FarFromOrigin : public testing::TestWithParam<double> {};

TEST_P(FarFromOrigin, OverlappingRegionsAgreeInAnyOrder) {
    const glm::dvec2 far(GetParam(), -GetParam());
    const Rectangle first = {far - 40.0, far + 17.3};
    const Rectangle second = {far - 9.1, far + 60.0};
    const Scatter one(crowded_params, std::make_shared<FlatSurface>());
    const Scatter other(crowded_params, std::make_shared<FlatSurface>(), 0);
    const Stones a = one.stones_in(first, any_size);
    const Stones b = other.stones_in(second, any_size, {make_executor(1)});
    EXPECT_GT(stones_within(a, second).size(), 1000);
    EXPECT_TRUE(stones_within(a, second) == stones_within(b, first));
    EXPECT_TRUE(other.stones_in(first, any_size) == a);
}

TEST_P(FarFromOrigin, NoneOverlapsAcrossTheBordersOfSeparateQueries) {
    const Scatter scatter(crowded_params, std::make_shared<FlatSurface>());
    Stones all;
    for (int i = 0; i < 64; ++i) {
        const glm::dvec2 low = GetParam() + 7.0 * glm::dvec2(i % 8, i >> 3);
        for (const Stone& stone : scatter.stones_in({low, low + 7.0}, any_size)) all.push_back(stone);
    }
    std::set<std::int64_t> ids;
    for (const Stone& stone : all) ids.insert(stone.id);
    EXPECT_GT(all.size(), 5000);
    EXPECT_EQ(ids.size(), all.size());
    EXPECT_EQ(overlapping_pairs(spheres_of(all, true)), 0);
}

INSTANTIATE_TEST_SUITE_P(Scatter, FarFromOrigin, testing::Values(0, 1e9, 1e12));

TEST(Scatter, SmallerSizesOnlyAdd) {
    const Rectangle area = {{-30, -30}, {30, 30}};
    ScatterParams params = {1, {plain_layer({0.83, 5}, 2.2, 1500)}};
    const Stones large = Scatter(params, std::make_shared<FlatSurface>()).stones_in(area, any_size);
    params.layers[0].sizes.size.low = 0.15;
    const Scatter scatter(params, std::make_shared<FlatSurface>());
    const Stones all = scatter.stones_in(area, any_size);
    ASSERT_GT(large.size(), 300);
    ASSERT_GT(all.size(), 10 * large.size());
    EXPECT_TRUE(std::equal(large.begin(), large.end(), all.begin()));
    EXPECT_TRUE(scatter.stones_in(area, {0.83, 9}) == large);
    EXPECT_EQ(scatter.stones_in(area, {0, 0.83}).size(), all.size() - large.size());
}

TEST(Scatter, KeepsItsSlopeUpToACoverageOfAHalfAndShowsNoGrid) {
    for (const double slope : {1.5, 2.5, 3.25}) {
        for (const double coverage : {0.05, 0.52}) {
            ScatterParams params = {3, {plain_layer({0.6, 5}, slope, 100)}};
            params.layers[0].sizes.density *=
                coverage / Scatter(params, std::make_shared<FlatSurface>()).coverage(0).asked;
            const Scatter scatter(params, std::make_shared<FlatSurface>());
            const double side = std::sqrt(10000 / scatter.density_above(0));
            const std::vector<BoundingSphere> spheres =
                spheres_of(scatter.stones_in({{0, 0}, {side, side}}, any_size), true);
            double covered = 0;
            for (const BoundingSphere& sphere : spheres)
                covered += std::numbers::pi * sphere.radius * sphere.radius / (side * side);
            SCOPED_TRACE(testing::Message() << slope << " at " << coverage);
            EXPECT_NEAR(size_slope_of(spheres, 0.6, 5), slope, 0.15);
            EXPECT_NEAR(covered, coverage, 0.08 * coverage);
            EXPECT_EQ(overlapping_pairs(spheres), 0);
            // Crowded stones have a characteristic spacing, which shows in the spectrum as a ring and not as
            // a grid.
            EXPECT_LT(strongest_wave(spheres, side), 20);
        }
    }
}

TEST(Scatter, DensityCountsAllWithoutAReferenceSize) {
    ScatterLayer trees = plain_layer({9, 9}, 2, 150);
    trees.sizes.reference_size.reset();
    trees.sizes.footprint = 0.3;
    const Stones stones =
        Scatter({1, {trees}}, std::make_shared<FlatSurface>()).stones_in({{0, 0}, {400, 400}}, any_size);
    EXPECT_NEAR(static_cast<double>(stones.size()), 16 * 150, 200);
    EXPECT_NEAR(stones.back().transform.scale, 4.5, 1e-4);
}

TEST(Scatter, OnASphereItIsAsDenseAndApartAtTheCubesCornersAndEdges) {
    constexpr double radius = 20000;
    const Scatter scatter(crowded_params, std::make_shared<FlatSurface>(radius, -1500));
    const auto flat = static_cast<double>(
        Scatter(crowded_params, std::make_shared<FlatSurface>()).stones_near({0, 0, 0}, 40, any_size).size());
    for (const glm::dvec3& direction : {glm::dvec3(0, -1, 0), glm::dvec3(1, 0, -1), glm::dvec3(-1, 1, 1)}) {
        const glm::dvec3 centre = glm::normalize(direction) * radius;
        const Stones stones = scatter.stones_near(centre, 40, any_size);
        EXPECT_NEAR(static_cast<double>(stones.size()), flat, 0.12 * flat);
        EXPECT_EQ(overlapping_pairs(spheres_of(stones)), 0);
        const Stones beside = scatter.stones_near(centre + glm::dvec3(9, 4, -7), 8, any_size);
        EXPECT_GT(beside.size(), 100);
        for (const Stone& stone : beside) ASSERT_NE(std::ranges::find(stones, stone), stones.end());
    }
}

TEST(Scatter, HasTheSameBitsWhateverTheCallersRounding) {
    const auto hash = [] {
        return hash_of(Scatter(crowded_params, std::make_shared<FlatSurface>())
                           .stones_in({{1e9, 0}, {1e9 + 20, 20}}, any_size)) ^
               hash_of(Scatter(crowded_params, std::make_shared<FlatSurface>(6e6))
                           .stones_near({1, 2, 3}, 10, any_size));
    };
    constexpr std::uint64_t golden = 11427308178987789529U;
    EXPECT_EQ(hash(), golden);
    std::fesetround(FE_TOWARDZERO);
    const std::uint64_t rounded = hash();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(rounded, golden);
}

TEST(Scatter, RefusesWhatItCannotDo) {
    const Scatter flat(crowded_params, std::make_shared<FlatSurface>());
    const Scatter sphere(crowded_params, std::make_shared<FlatSurface>(1e4));
    const auto refuses = [](const std::string& words) { return fails_with(ErrorKind::bad_value, words); };
    EXPECT_THAT([&] { Scatter(crowded_params, nullptr); }, refuses("null"));
    EXPECT_THAT([&] { return flat.stones_in({{0, 0}, {1e7, 1e7}}, any_size); }, refuses("smaller region"));
    EXPECT_THAT([&] { return flat.stones_in({{0, 0}, {NAN, 1}}, any_size); }, refuses("too far out"));
    EXPECT_THAT([&] { return flat.stones_in({{5, 0}, {1, 1}}, any_size); }, refuses("inside out"));
    EXPECT_THAT([&] { return flat.stones_near({0, 0, 0}, 1, {2, 1}); }, refuses("smaller first"));
    EXPECT_THAT(
        [&] {
            return flat.stones_near({0, 0, 0}, 50, any_size, {.memory_budget = 9999});
        },
        refuses("Scattering"));
    EXPECT_THAT([&] { return sphere.stones_in({}, any_size); }, refuses("no rectangles"));
    EXPECT_THAT([&] { return sphere.stones_near({0, 0, 0}, 1, any_size); }, refuses("no direction"));
    EXPECT_THAT([&] { return flat.painted_model(2); }, refuses("no model 2"));
}

}  // namespace
}  // namespace tafoni::test
