// Tests that a rock's shape parameters do what they say, measured on the finished mesh.
#include "rock/rocks.h"

#include <glm/glm.hpp>

namespace tafoni::test {
namespace {

const std::vector<glm::dvec3> test_proportions = {{1, 0.7, 0.5},  {1, 1, 1}, {3, 1, 1},  {1, 0.9, 0.2},
                                                  {1, 0.5, 0.25}, {8, 2, 1}, {1, 1, 0.5}};

class Axes : public testing::TestWithParam<std::string> {};

TEST_P(Axes, AreThoseAskedForAndComeFromTheSkeleton) {
    RockParams params = rock_kind(GetParam());
    params.detail.triangles = {500, 40};
    double inertial_error = 0;
    for (int index = 0; index < seed_count(7); ++index) {
        const glm::dvec3& wanted = test_proportions[index % test_proportions.size()];
        SCOPED_TRACE(testing::Message() << "rock " << index);
        params.shape.axes = {wanted.z, wanted.x, wanted.y};
        params.shape.implode = index % 4 != 3;
        const Rock rock(params, index);
        EXPECT_LT(ratio_error(measures_of(soup_of(*rock.mesh(0))).extents, wanted), 0.1);
        EXPECT_LT(ratio_error(measures_of(soup_of(*rock.mesh(1))).extents, wanted), 0.1);
        EXPECT_LT(ratio_error(measures_of(soup_of(rock.skeleton())).standard_deviations, wanted), 0.2);
        inertial_error +=
            ratio_error(measures_of(soup_of(*rock.mesh(0))).standard_deviations, wanted) / seed_count(7);
    }
    // Inertia gives nearly the same ratios as the extents do.
    EXPECT_LT(inertial_error, 0.1);
}

INSTANTIATE_TEST_SUITE_P(Rock, Axes, testing::ValuesIn(rock_kinds()), kind_name);

/// The mean of a measure over many rocks, at each of five values of a parameter.
template <class Measure>
std::vector<double> sweep(RockSkin skin, double RockShape::*control, const Measure& measure) {
    std::vector<double> means;
    for (const double value : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        RockParams params = {.shape = {.skin = skin}, .detail = {.triangles = {600}}};
        params.shape.*control = value;
        double& mean = means.emplace_back();
        const int count = seed_count(24);
        for (int index = 0; index < count; ++index)
            mean += measure(soup_of(*Rock(params, index).mesh())) / count;
    }
    return means;
}

void expect_rising(const std::vector<double>& means, double by) {
    EXPECT_TRUE(std::ranges::is_sorted(means)) << testing::PrintToString(means);
    EXPECT_GT(means.back() - means.front(), by) << testing::PrintToString(means);
    std::cout << testing::PrintToString(means) << "\n";
}

TEST(RockControls, SolidityRisesWithChunkiness) {
    for (const RockSkin skin : {RockSkin::chipped, RockSkin::classic})
        expect_rising(sweep(skin, &RockShape::chunkiness,
                            [](const Soup& soup) { return volume_of(soup) / hull_volume(soup); }),
                      0.1);
}

TEST(RockControls, SphericityRisesWithRoundness) {
    for (const RockSkin skin : {RockSkin::chipped, RockSkin::classic})
        expect_rising(
            sweep(skin, &RockShape::roundness, [](const Soup& soup) { return measures_of(soup).sphericity; }),
            0.03);
}

TEST(RockControls, ErosionWearsTheSkeletonAndRoundsTheRock) {
    RockParams params = {.shape = {.erosion = 0}, .detail = {.triangles = {600}}};
    const Rock sharp(params);
    params.shape.erosion = 1;
    const Rock worn(params);
    EXPECT_EQ(sharp.genome(), worn.genome());
    EXPECT_NE(sharp.skeleton().triangles.size(), worn.skeleton().triangles.size());
    EXPECT_GT(measures_of(soup_of(*worn.mesh())).sphericity,
              measures_of(soup_of(*sharp.mesh())).sphericity + 0.05);
}

TEST(RockControls, AReportedGenomeGivesTheSameRockAndAnotherGivesAnother) {
    RockParams params = {.shape = {.axes = Proportions{1, 0.7, 0.5}}, .detail = {.triangles = {300}}};
    const Rock evolved(params);
    for (int other = 1; other <= 6; ++other) {
        params.shape.genome = "";
        params.shape.genome = Rock(params, other).genome();
        // Seed, size and axes are the same, so the genome alone makes the difference.
        const Soup changed = soup_of(*Rock(params).mesh());
        const Soup first = soup_of(*evolved.mesh());
        EXPECT_LT(intersection_over_union(changed, first), 0.88) << other;
    }
    params.shape = {};
    const Rock free(params);
    params.shape.genome = free.genome();
    EXPECT_EQ(Rock(params).mesh()->positions, free.mesh()->positions);
}

TEST(RockControls, TheSkinFollowsTheSkeletonsOwnForm) {
    // Each genome lacks one quarter. The rock must be more like its skeleton than like the skeleton's
    // reflection through the centre.
    for (const char* genome :
         {"11101110-11111111-00000000-00000000-00000000", "01110111-11111111-00000000-00000000-00000000",
          "11110101-11111111-00000000-00000000-00000000"}) {
        double own = 0;
        double opposite = 0;
        for (int index = 0; index < 8; ++index) {
            const Rock rock(
                {.shape = {.chunkiness = 0.3, .genome = genome, .erosion = 0, .pose = RockPose::floating},
                 .detail = {.triangles = {300}}},
                index);
            const Soup skin = soup_of(*rock.mesh());
            Soup cells = soup_of(rock.skeleton());
            own += intersection_over_union(skin, cells);
            for (auto& face : cells) face = {-face[0], -face[2], -face[1]};
            opposite += intersection_over_union(skin, cells);
        }
        EXPECT_GT(own / 8, opposite / 8 + 0.03) << genome;
    }
}

TEST(RockControls, AGenomeFarFromTheUsualKeepsItsProportions) {
    const Rock slab({.shape = {.genome = "11110000-22220000-22222222-00000000-00000000"}});
    const glm::dvec3 extents = measures_of(soup_of(*slab.mesh())).extents;
    EXPECT_NEAR(extents.z / extents.x, 0.25, 0.08);
}

TEST(RockControls, SizesFillTheirRange) {
    std::vector<double> sizes;
    sizes.reserve(24);
    for (int index = 0; index < 24; ++index)
        sizes.push_back(
            measures_of(
                soup_of(*Rock({.shape = {.size = {0.5, 8}}, .detail = {.triangles = {60}}}, index).mesh()))
                .extents.x);
    EXPECT_THAT(std::ranges::min(sizes), testing::AllOf(testing::Ge(0.499), testing::Lt(1)));
    EXPECT_THAT(std::ranges::max(sizes), testing::AllOf(testing::Gt(4), testing::Le(8.01)));
}

}  // namespace
}  // namespace tafoni::test
