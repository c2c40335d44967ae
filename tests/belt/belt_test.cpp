// Asteroid belts: determinism, overlaps, the size distribution, spins and shapes.
#include <tafoni/belt/belt.h>

#include "support/errors.h"
#include "support/hash.h"
#include "support/mesh_checks.h"
#include "support/stone_checks.h"

#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace tafoni::test {
namespace {

using Asteroids = std::vector<Asteroid>;

constexpr Range any_size = {0, INFINITY};
const BeltParams crowded_params = {.seed = 5, .rock_size = {10, 200}, .density = 40};

TEST(Belt, SectorsAgreeAndNeverOverlapHoweverFarOut) {
    for (const double far : {0.0, 1e9, -1e12}) {
        const glm::dvec3 middle(far);
        const Asteroids whole = Belt(crowded_params).asteroids_in(middle - 300.0, middle + 300.0, any_size);
        Asteroids parts;
        for (int i = 7; i >= 0; --i) {
            const glm::dvec3 low = middle - 300.0 * glm::dvec3(i & 1, i >> 1 & 1, i >> 2);
            for (const Asteroid& asteroid :
                 Belt(crowded_params).asteroids_in(low, low + 300.0, any_size, {make_executor(1)}))
                parts.push_back(asteroid);
        }
        EXPECT_GT(whole.size(), 2000);
        EXPECT_EQ(overlapping_pairs(spheres_of(parts)), 0);
        std::ranges::sort(parts, std::greater(),
                          [](const Asteroid& asteroid) { return asteroid.transform.scale; });
        EXPECT_TRUE(parts == whole);
    }
}

TEST(Belt, SmallerSizesOnlyAddAndTheBitsHold) {
    BeltParams params = crowded_params;
    const Asteroids all = Belt(params).asteroids_in(glm::dvec3(1e9), glm::dvec3(1e9 + 500), any_size);
    params.rock_size.low = 27;
    const Asteroids large = Belt(params).asteroids_in(glm::dvec3(1e9), glm::dvec3(1e9 + 500), any_size);
    ASSERT_GT(large.size(), 50);
    ASSERT_GT(all.size(), 5 * large.size());
    EXPECT_TRUE(std::equal(large.begin(), large.end(), all.begin()));
    std::uint64_t hash = empty_hash;
    add_bytes(hash, all);
    EXPECT_EQ(hash, 7758196528785405391U);
}

TEST(Belt, KeepsItsSlopeWhenCrowdedAndShowsNoGrid) {
    for (const auto& [slope, coverage] : {std::pair(1.5, 0.02), std::pair(3.25, 0.25), std::pair(2.5, 0.5)}) {
        BeltParams params = {.rock_size = {10, 160}, .size_slope = slope};
        params.density *= coverage / Belt(params).coverage().asked;
        const Belt belt(params);
        const double side = std::cbrt(8000 / belt.density_above(0));
        const std::vector<BoundingSphere> spheres =
            spheres_of(belt.asteroids_in(glm::dvec3(0), glm::dvec3(side), any_size));
        EXPECT_NEAR(size_slope_of(spheres, 10, 160), slope, 0.15) << coverage;
        EXPECT_EQ(overlapping_pairs(spheres), 0);
        if (coverage < 0.3) {
            EXPECT_LT(strongest_wave(spheres, side), 20);
        }
    }
}

TEST(Belt, SmallOnesSpinFasterAndAllComeRoundAgain) {
    const Asteroids all = Belt(crowded_params).asteroids_in(glm::dvec3(0), glm::dvec3(600), any_size);
    double large = 0;
    double small = 0;
    glm::dvec3 axes(0);
    for (std::size_t i = 0; i < 100; ++i) {
        large += glm::length(all[i].spin);
        small += glm::length(all[all.size() - 1 - i].spin);
        axes += glm::normalize(all[i].spin);
    }
    EXPECT_GT(small, 1.5 * large);
    EXPECT_LT(glm::length(axes), 25);
    const Asteroid& one = all.front();
    const double period = 2 * std::numbers::pi / glm::length(one.spin);
    const glm::dvec3 x = {1, 0, 0};
    EXPECT_NEAR(glm::dot(one.at(period / 2).rotation * x, one.transform.rotation * x), -1, 1e-9);
    EXPECT_NEAR(glm::dot(one.at(1000 * period).rotation * x, one.transform.rotation * x), 1, 1e-9);
}

TEST(Belt, AnIdGivesOneShapeAtAnyDetailWithinItsBall) {
    const Belt belt({.shapes = 0});
    const auto soup = [&](std::int64_t id, int triangles) {
        return soup_of(*belt.model(id, {triangles}).plain().levels[0].mesh);
    };
    for (const std::int64_t id : {std::int64_t{7}, std::int64_t{1} << 62}) {
        const Soup fine = soup(id, 600);
        EXPECT_EQ(flaws_of(fine), "");
        EXPECT_GT(intersection_over_union(fine, soup(id, 150)), 0.88);
        EXPECT_LT(intersection_over_union(fine, soup(id + 1, 150)), 0.88);
        const double bounding_radius =
            clearances(fine, [](const glm::dvec3& corner) { return glm::length(corner); }).second;
        EXPECT_THAT(bounding_radius, testing::AllOf(testing::Le(1), testing::Gt(0.999)));
    }
}

TEST(Belt, RefusesWhatItCannotDo) {
    const auto refuses = [](const std::string& words) { return fails_with(ErrorKind::bad_value, words); };
    EXPECT_THAT([] { Belt({.rock_size = {5, 5}}); }, refuses("needs a range"));
    EXPECT_THAT(
        [] {
            return Belt({}).asteroids_in({0, 0, 0}, {1, -1, 1}, any_size);
        },
        refuses("lower corner"));
    EXPECT_THAT(
        [] {
            return Belt({}).asteroids_in({0, 0, 0}, glm::dvec3(1e9), any_size);
        },
        refuses("smaller region"));
    EXPECT_THAT([] { return Belt({}).model(-1, {100}); }, refuses("not negative"));
}

}  // namespace
}  // namespace tafoni::test
