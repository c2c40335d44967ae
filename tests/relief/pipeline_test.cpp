// Runs the whole refinement pipeline for several levels, and checks its drainage and its apron.
#include "relief/fixtures.h"
#include "relief/route.h"

#include <gmock/gmock.h>

#include <cmath>

namespace tafoni::test {
namespace {

using namespace relief;

class Pipeline : public OnEachLattice {
protected:
    /// Long ridges between straits of sea, each sloping to the water on both sides.
    static LandGrid coarsest(const Region& region) {
        LandGrid land = land_of(region.grown(routing_radius), [](int x, int z) {
            return 30 * std::abs((x & 31) - 16) - 50 + 12 * test_noise(x, z);
        });
        route(busy_level(0, 800), land);
        return land;
    }

    static LandGrid refined(int depth, const Region& region, const LandGrid& parent) {
        const LevelParams level = busy_level(depth, std::ldexp(800.0F, -depth));
        LandGrid child = land_of(region, [&](int x, int z) {
            const auto at = [&](int east, int south) {
                return parent.ground[parent.region.index((x + east) >> 1, (z + south) >> 1)];
            };
            return (at(0, 0) + at(1, 1)) / 2 + 0.03 * level.cell * test_noise(x + 999 * depth, z);
        });
        std::fill(child.water.begin(), child.water.end(), dry);
        drain_child(level, {NodeField<float>(child.region, 0.2F)}, parent, child);
        return child;
    }

    static LandGrid land(int depth, const Region& region) {
        if (depth == 0) return coarsest(region);
        return refined(depth, padded(region), land(depth - 1, parents_of(busy_level(), padded(region))));
    }

    static Region padded(const Region& region) { return with_apron(busy_level(), neighbourhood(), region); }

    static bool agree(const LandGrid& a, const LandGrid& b, const Region& part) {
        const CachedLand one(view_of(a, part));
        const CachedLand other(view_of(b, part));
        return one.ground == other.ground && one.surface == other.surface && one.area == other.area &&
               one.runoff == other.runoff && one.firmness == other.firmness && one.shift_x == other.shift_x &&
               one.shift_z == other.shift_z && one.receiver == other.receiver && one.water == other.water &&
               one.role == other.role && one.soil == other.soil && one.sediment == other.sediment;
    }
};

TEST_P(Pipeline, EveryLevelDrains) {
    const Region region = {-70, -90, 200, 200};
    for (int depth = 0; depth <= 4; ++depth) {
        const LandGrid made = land(depth, region);
        EXPECT_LE(count_depressions(made, region), region.size() / 10000) << depth;
        EXPECT_EQ(count_bad_steps(made, region), 0) << depth;
    }
}

TEST_P(Pipeline, MakesLakesRiversAndValleyFloors) {
    const Region region = {20, 0, 260, 260};
    const CachedLand made(view_of(land(4, region), region));
    for (const Water kind : {river, lake, sea})
        EXPECT_GT(std::ranges::count(made.water, kind), 30) << int{kind};
    EXPECT_LT(std::ranges::min(made.firmness), 0.1);
}

TEST_P(Pipeline, TheApronIsWideEnoughAndIsNeeded) {
    const Region whole = {-60, -60, 120, 120};
    const LandGrid parent = land(2, parents_of(busy_level(), padded(padded(whole))));
    const LandGrid truth = refined(3, padded(padded(whole)), parent);
    int narrow_misses = 0;
    for (int i = 0; i < 8; ++i) {
        const Region part = {-60 + 13 * i, 40 - 11 * i, 17, 20};
        EXPECT_TRUE(agree(refined(3, padded(part), parent), truth, part)) << i;
        narrow_misses += agree(refined(3, part.grown(10), parent), truth, part) ? 0 : 1;
    }
    EXPECT_GT(narrow_misses, 0);
}

TEST_P(Pipeline, TheChecksSeeAPit) {
    const Region region = {0, 0, 12, 12};
    LandGrid made = coarsest(region);
    made.surface[made.region.index(4, 5)] = 1;
    EXPECT_EQ(count_depressions(made, region), 1);
    EXPECT_GE(count_bad_steps(made, region), 1);
}

INSTANTIATE_TEST_SUITE_P(, Pipeline, testing::Values(8, 6), testing::PrintToStringParamName());

}  // namespace
}  // namespace tafoni::test
