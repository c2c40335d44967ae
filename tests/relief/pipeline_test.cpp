#include "relief/lands.h"
#include "relief/route.h"

#include <gmock/gmock.h>

#include <cmath>

namespace tafoni::test {
namespace {

using namespace relief;

class Pipeline : public OnEachLattice {
protected:
    /// Long ridges between straits of sea, each sloping to the water on both sides.
    static Land coarsest(const Region& region) {
        Land land = land_of(region.grown(routing_reach), [](int x, int z) {
            return 30 * std::abs((x & 31) - 16) - 50 + 12 * noise(x, z);
        });
        route(busy_level(0, 800), land);
        return land;
    }

    static Land refined(int depth, const Region& region, const Land& parent) {
        const Level level = busy_level(depth, std::ldexp(800.0F, -depth));
        Land child = land_of(region, [&](int x, int z) {
            const auto at = [&](int east, int south) {
                return parent.ground[parent.region.index((x + east) >> 1, (z + south) >> 1)];
            };
            return (at(0, 0) + at(1, 1)) / 2 + 0.03 * level.cell * noise(x + 999 * depth, z);
        });
        std::fill(child.water.begin(), child.water.end(), dry);
        drain_child(level, {Field<float>(child.region, 0.2F)}, parent, child);
        return child;
    }

    static Land land(int depth, const Region& region) {
        if (depth == 0) return coarsest(region);
        return refined(depth, padded(region), land(depth - 1, parents_of(padded(region))));
    }

    static Region padded(const Region& region) { return with_apron(busy_level(), neighbourhood(), region); }

    static bool agree(const Land& a, const Land& b, const Region& part) {
        const KeptLand one(view_of(a, part));
        const KeptLand other(view_of(b, part));
        return one.ground == other.ground && one.surface == other.surface && one.area == other.area &&
               one.runoff == other.runoff && one.firmness == other.firmness && one.shift_x == other.shift_x &&
               one.shift_z == other.shift_z && one.receiver == other.receiver && one.water == other.water &&
               one.role == other.role;
    }
};

TEST_P(Pipeline, EveryLevelDrains) {
    const Region region = {-70, -90, 200, 200};
    for (int depth = 0; depth <= 4; ++depth) {
        const Land made = land(depth, region);
        EXPECT_LE(count_hollows(made, region), region.size() / 10000) << depth;
        EXPECT_EQ(count_bad_steps(made, region), 0) << depth;
    }
}

TEST_P(Pipeline, MakesLakesRiversAndValleyFloors) {
    const Region region = {20, 0, 260, 260};
    const KeptLand made(view_of(land(4, region), region));
    for (const Water kind : {river, lake, sea})
        EXPECT_GT(std::ranges::count(made.water, kind), 30) << int{kind};
    EXPECT_LT(std::ranges::min(made.firmness), 0.1);
}

TEST_P(Pipeline, TheApronIsWideEnoughAndIsNeeded) {
    const Region whole = {-60, -60, 120, 120};
    const Land parent = land(2, parents_of(padded(padded(whole))));
    const Land truth = refined(3, padded(padded(whole)), parent);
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
    Land made = coarsest(region);
    made.surface[made.region.index(4, 5)] = 1;
    EXPECT_EQ(count_hollows(made, region), 1);
    EXPECT_GE(count_bad_steps(made, region), 1);
}

INSTANTIATE_TEST_SUITE_P(, Pipeline, testing::Values(8, 6), testing::PrintToStringParamName());

}  // namespace
}  // namespace tafoni::test
