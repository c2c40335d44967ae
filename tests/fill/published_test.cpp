// Checks results that Shier, Dunham and Bourke published. The benchmark repeats the million-circle run in
// full.
#include "fill/fillings.h"
#include "fill/size_law.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace tafoni::test {
namespace {

TEST(Published, ZetaHasItsKnownValues) {
    EXPECT_NEAR(fill::hurwitz_zeta(2, 1), std::numbers::pi * std::numbers::pi / 6, 1e-14);
    EXPECT_NEAR(fill::hurwitz_zeta(2, 0.5), std::numbers::pi * std::numbers::pi / 2, 1e-14);
    EXPECT_NEAR(fill::hurwitz_zeta(1.1, 1), 10.5844484649508, 1e-12);
}

TEST(Published, AMillionCirclesHaveDunhamAndShiersRadii) {
    const FillSummary summary =
        FillPlan({.size = BoxSize{24}, .exponent = 1.3, .first_index = 1, .count = 1000000}).summary();
    EXPECT_NEAR(summary.sizes.high / 2, 6.828, 0.001);
    EXPECT_NEAR(summary.sizes.low / 2, 0.00086, 0.000005);
    EXPECT_NEAR(summary.coverage, 0.98656, 0.00001);
}

TEST(Published, TheirFillOf97Point72PercentIsASumInFloats) {
    const fill::SizeLaw law(2, 24 * 24, 1.3, 1);
    float area = 0;
    for (int i = 0; i < 1000000; ++i) area += static_cast<float>(std::pow(law.side(i), 2));
    EXPECT_NEAR(area / (24 * 24), 0.9772, 0.0001);
}

TEST(Published, ShiersThousandCirclesFill94PercentAndDoNotHalt) {
    for (int seed = 0; seed < 40; ++seed) {
        const Filling filling =
            fill_with({.seed = seed, .periodic = true, .exponent = 1.48, .first_index = 3, .count = 1001});
        ASSERT_EQ(filling.end, FillEnd::complete) << seed;
        double area = 0;
        for (const double radius : filling.placements.scales) area += std::numbers::pi * radius * radius;
        EXPECT_NEAR(area, 0.9435, 0.0001);
        EXPECT_NEAR(area, filling.summary().coverage, 1e-12);
    }
}

TEST(Published, WithNOfOneTheSecondCircleMayFindNoRoom) {
    const auto halts = [](double exponent) {
        int count = 0;
        for (int seed = 0; seed < 100; ++seed)
            count += fill_with({.seed = seed, .exponent = exponent, .first_index = 1, .count = 2}).end ==
                     FillEnd::no_room;
        return count;
    };
    EXPECT_EQ(halts(1.27), 0);
    EXPECT_GT(halts(1.35), 0);
}

/// Box counting: of a grid with `side` boxes along each axis, the number that lie wholly inside no ball.
double boxes_with_gap(const Placements& balls, int dimensions, int side) {
    double count = std::pow(side, dimensions);
    for (std::size_t i = 0; i < balls.size() && balls.scales[i] * side > 0.5; ++i) {
        const glm::dvec3 centre = balls.positions[i] * static_cast<double>(side);
        const double radius = balls.scales[i] * side;
        const auto farthest = [](double low, double from) { return std::fabs(low + 0.5 - from) + 0.5; };
        for (double z = std::ceil(centre.z - radius); z < centre.z + radius; ++z) {
            const double y_radius = dimensions == 3 ? radius : 0.5;
            for (double y = std::ceil(centre.y - y_radius); y < centre.y + y_radius; ++y) {
                const double rest = radius * radius - std::pow(farthest(z, centre.z), 2) -
                                    (dimensions == 3 ? std::pow(farthest(y, centre.y), 2) : 0);
                if (rest > 0)
                    count -= std::max(
                        std::floor(centre.x + std::sqrt(rest)) - std::ceil(centre.x - std::sqrt(rest)), 0.0);
            }
        }
    }
    return count;
}

/// The dimension is measured over the finest three scales at which no ball yet to be placed could contain a
/// box.
TEST(Published, TheGapsHaveBourkesDimension) {
    struct Case {
        int dimensions;
        double exponent;
        int count;
        int finest;
        double tolerance;
    };
    for (const auto& [dimensions, exponent, count, finest, tolerance] :
         {Case{2, 1.3, 100000, 4096, 0.02}, {2, 1.15, 100000, 2048, 0.02}, {3, 1.1, 400000, 384, 0.04}}) {
        const Placements balls = fill_with({.dimensions = dimensions,
                                            .periodic = true,
                                            .exponent = exponent,
                                            .first_index = 4,
                                            .count = count})
                                     .placements;
        const double growth =
            boxes_with_gap(balls, dimensions, finest) / boxes_with_gap(balls, dimensions, finest / 4);
        EXPECT_NEAR(std::log2(growth) / 2, dimensions / exponent, tolerance);
    }
}

}  // namespace
}  // namespace tafoni::test
