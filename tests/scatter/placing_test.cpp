// Where stones lie on ground that welcomes them all.
#include <tafoni/core/error.h>

#include "scatter/grounds.h"
#include "support/errors.h"
#include "support/hash.h"
#include "support/stone_judge.h"

#include <glm/geometric.hpp>

#include <cfenv>
#include <numbers>
#include <set>

namespace tafoni::test {
namespace {

using Stones = std::vector<Stone>;

const ScatterParams crowd = {7, {plain_layer({0.2, 5}, 2.2, 700), plain_layer({0.3, 2}, 1.5, 500)}};

Stones within(Stones stones, const Rectangle& rectangle) {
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

class FarOut : public testing::TestWithParam<double> {};

TEST_P(FarOut, OverlappingRegionsAgreeInAnyOrder) {
    const glm::dvec2 far(GetParam(), -GetParam());
    const Rectangle first = {far - 40.0, far + 17.3};
    const Rectangle second = {far - 9.1, far + 60.0};
    const Scatter one(crowd, std::make_shared<Level>());
    const Scatter other(crowd, std::make_shared<Level>(), 0);
    const Stones a = one.stones_in(first, any_size);
    const Stones b = other.stones_in(second, any_size, {make_executor(1)});
    EXPECT_GT(within(a, second).size(), 1000);
    EXPECT_TRUE(within(a, second) == within(b, first));
    EXPECT_TRUE(other.stones_in(first, any_size) == a);
}

TEST_P(FarOut, NoneOverlapsAcrossTheBordersOfSeparateQueries) {
    const Scatter scatter(crowd, std::make_shared<Level>());
    Stones all;
    for (int i = 0; i < 64; ++i) {
        const glm::dvec2 low = GetParam() + 7.0 * glm::dvec2(i % 8, i >> 3);
        for (const Stone& stone : scatter.stones_in({low, low + 7.0}, any_size)) all.push_back(stone);
    }
    std::set<std::int64_t> ids;
    for (const Stone& stone : all) ids.insert(stone.id);
    EXPECT_GT(all.size(), 5000);
    EXPECT_EQ(ids.size(), all.size());
    EXPECT_EQ(overlapping_pairs(orbs_of(all, true)), 0);
}

INSTANTIATE_TEST_SUITE_P(Scatter, FarOut, testing::Values(0, 1e9, 1e12));

TEST(Scatter, SmallerSizesOnlyAdd) {
    const Rectangle area = {{-30, -30}, {30, 30}};
    ScatterParams params = {1, {plain_layer({0.83, 5}, 2.2, 1500)}};
    const Stones large = Scatter(params, std::make_shared<Level>()).stones_in(area, any_size);
    params.layers[0].sizes.size.low = 0.15;
    const Scatter scatter(params, std::make_shared<Level>());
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
                coverage / Scatter(params, std::make_shared<Level>()).coverage(0).asked;
            const Scatter scatter(params, std::make_shared<Level>());
            const double side = std::sqrt(10000 / scatter.density_above(0));
            const std::vector<Orb> orbs = orbs_of(scatter.stones_in({{0, 0}, {side, side}}, any_size), true);
            double covered = 0;
            for (const Orb& orb : orbs) covered += std::numbers::pi * orb.radius * orb.radius / (side * side);
            SCOPED_TRACE(testing::Message() << slope << " at " << coverage);
            EXPECT_NEAR(size_slope_of(orbs, 0.6, 5), slope, 0.15);
            EXPECT_NEAR(covered, coverage, 0.08 * coverage);
            EXPECT_EQ(overlapping_pairs(orbs), 0);
            // Crowded stones keep a spacing of their own, which is a ring in the spectrum and no grid.
            EXPECT_LT(strongest_wave(orbs, side), 20);
        }
    }
}

TEST(Scatter, DensityCountsAllWithoutAReferenceSize) {
    ScatterLayer trees = plain_layer({9, 9}, 2, 150);
    trees.sizes.reference_size.reset();
    trees.sizes.footprint = 0.3;
    const Stones stones =
        Scatter({1, {trees}}, std::make_shared<Level>()).stones_in({{0, 0}, {400, 400}}, any_size);
    EXPECT_NEAR(static_cast<double>(stones.size()), 16 * 150, 200);
    EXPECT_NEAR(stones.back().transform.scale, 4.5, 1e-4);
}

TEST(Scatter, OnASphereItIsAsDenseAndApartAtTheCubesCornersAndEdges) {
    constexpr double radius = 20000;
    const Scatter scatter(crowd, std::make_shared<Level>(radius, -1500));
    const auto flat = static_cast<double>(
        Scatter(crowd, std::make_shared<Level>()).stones_near({0, 0, 0}, 40, any_size).size());
    for (const glm::dvec3& direction : {glm::dvec3(0, -1, 0), glm::dvec3(1, 0, -1), glm::dvec3(-1, 1, 1)}) {
        const glm::dvec3 centre = glm::normalize(direction) * radius;
        const Stones stones = scatter.stones_near(centre, 40, any_size);
        EXPECT_NEAR(static_cast<double>(stones.size()), flat, 0.12 * flat);
        EXPECT_EQ(overlapping_pairs(orbs_of(stones)), 0);
        const Stones beside = scatter.stones_near(centre + glm::dvec3(9, 4, -7), 8, any_size);
        EXPECT_GT(beside.size(), 100);
        for (const Stone& stone : beside) ASSERT_NE(std::ranges::find(stones, stone), stones.end());
    }
}

TEST(Scatter, HasTheSameBitsWhateverTheCallersRounding) {
    const auto hash = [] {
        return hash_of(Scatter(crowd, std::make_shared<Level>())
                           .stones_in({{1e9, 0}, {1e9 + 20, 20}}, any_size)) ^
               hash_of(Scatter(crowd, std::make_shared<Level>(6e6)).stones_near({1, 2, 3}, 10, any_size));
    };
    constexpr std::uint64_t golden = 11427308178987789529U;
    EXPECT_EQ(hash(), golden);
    std::fesetround(FE_TOWARDZERO);
    const std::uint64_t rounded = hash();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(rounded, golden);
}

TEST(Scatter, RefusesWhatItCannotDo) {
    const Scatter flat(crowd, std::make_shared<Level>());
    const Scatter round(crowd, std::make_shared<Level>(1e4));
    const auto refuses = [](const std::string& words) { return fails_with(ErrorKind::bad_value, words); };
    EXPECT_THAT([&] { Scatter(crowd, nullptr); }, refuses("null"));
    EXPECT_THAT([&] { return flat.stones_in({{0, 0}, {1e7, 1e7}}, any_size); }, refuses("smaller region"));
    EXPECT_THAT([&] { return flat.stones_in({{0, 0}, {NAN, 1}}, any_size); }, refuses("too far out"));
    EXPECT_THAT([&] { return flat.stones_in({{5, 0}, {1, 1}}, any_size); }, refuses("inside out"));
    EXPECT_THAT([&] { return flat.stones_near({0, 0, 0}, 1, {2, 1}); }, refuses("smaller first"));
    EXPECT_THAT(
        [&] {
            return flat.stones_near({0, 0, 0}, 50, any_size, {.memory_budget = 9999});
        },
        refuses("Scattering"));
    EXPECT_THAT([&] { return round.stones_in({}, any_size); }, refuses("no rectangles"));
    EXPECT_THAT([&] { return round.stones_near({0, 0, 0}, 1, any_size); }, refuses("no direction"));
    EXPECT_THAT([&] { return flat.painted_model(2); }, refuses("no model 2"));
}

}  // namespace
}  // namespace tafoni::test
