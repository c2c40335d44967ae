// Tests the checkers that the scatter tests rely on, each with a good case and a bad one.
#include <tafoni/core/random.h>

#include "support/stone_checks.h"

#include <gtest/gtest.h>

#include <cmath>

namespace tafoni::test {
namespace {

TEST(StoneCheckers, FindsOverlaps) {
    EXPECT_EQ(overlapping_pairs({{{0, 0, 0}, 1}, {{2.001, 0, 0}, 1}, {{0, 3, 0}, 1}}), 0);
    EXPECT_EQ(overlapping_pairs({{{9, 0, 0}, 10}, {{-5, 0, 0}, 1}, {{18, 0, 1}, 0.1}}), 1);
}

TEST(StoneCheckers, MeasuresSlopesAndFindsAJitteredGrid) {
    const Random random(1);
    std::vector<BoundingSphere> uniform;
    std::vector<BoundingSphere> jittered;
    for (int i = 0; i < 10000; ++i) {
        const double radius = 0.5 / std::sqrt(1 - random.uniform(i, 2) * 0.99);
        const glm::dvec3 u = {random.uniform(i, 0), 0, random.uniform(i, 1)};
        uniform.push_back({100.0 * u, radius});
        jittered.push_back({glm::dvec3(i % 100, 0, std::floor(i / 100.0)) + 0.9 * u, 1.4 * radius});
    }
    EXPECT_NEAR(size_slope_of(uniform, 1, 10), 2, 0.05);
    EXPECT_LT(size_slope_of(jittered, 1, 14), 1.5);
    EXPECT_LT(strongest_wave(uniform, 100), 15);
    EXPECT_GT(strongest_wave(jittered, 100), 50);
}

TEST(StoneCheckers, FindsWhatFloats) {
    const auto ramp = above({{glm::dvec3(0, 0, 0), {0, 0, 9}, {9, 9, 0}}});
    EXPECT_NEAR(clearances({{glm::dvec3(1, 1.5, 1), {2, 4, 1}, {1, 3, 2}}}, ramp).first, 0.5, 1e-12);
    EXPECT_NEAR(clearances({{glm::dvec3(1, 1.5, 1), {2, 1, 1}, {1, 3, 2}}}, ramp).first, -1, 1e-12);
    EXPECT_TRUE(std::isnan(ramp({8, 0, 8})));
}

}  // namespace
}  // namespace tafoni::test
