// Each stage alone.
#include "relief/beds.h"
#include "relief/erode.h"
#include "relief/flood.h"
#include "relief/hillsides.h"
#include "relief/lands.h"
#include "relief/pins.h"
#include "relief/redrain.h"
#include "relief/route.h"
#include "relief/shores.h"
#include "relief/skeleton.h"
#include "relief/valleys.h"
#include "support/hollows.h"

#include <cmath>

namespace tafoni::test {
namespace {

using namespace relief;

constexpr Region region = {-32, -32, 64, 64};
constexpr Direction south = 2;

float at(const Field<float>& field, int x, int z) {
    return field[field.region().index(x, z)];
}

class Stage : public OnEachLattice {
protected:
    /// A valley that falls to the south, with a river along X = 0.
    static Land valley(float area = 1e7F) {
        Land land = land_of(region, [](int x, int z) { return 100 + 20 * std::abs(x) - 0.5 * z; });
        for (int z = -32; z < 32; ++z) {
            const int node = region.index(0, z);
            land.role[node] = channel;
            land.receiver[node] = south;
            land.area[node] = area;
        }
        return land;
    }

    /// A plain that falls to the south, with a pit of `depth`, drained again with cuts of up to 10 m.
    static Land redrained(float depth) {
        Land land = land_of(region, [](int /*x*/, int z) { return 100 - z; });
        route(busy_level(), land);
        Remodelling plan = {land.surface.clone(), land.surface.clone()};
        for (float& floor : plan.floors) floor -= 10;
        plan.heights[region.index(0, 0)] -= depth;
        redrain(busy_level(), std::move(plan), land, {});
        return land;
    }
};

TEST_P(Stage, ErosionDeepensAGullyAndKeepsTheMean) {
    Land land = land_of(region, [](int x, int z) {
        return 2000 - 30 * neighbourhood().dot(x, z, 0, 1) - 5 * std::max(3 - std::abs(x), 0);
    });
    Field<float> heights = land.ground.clone();
    Level level = busy_level();
    level.creep = 0;
    erode(level, {region, 1}, heights, land);
    EXPECT_GT(at(land.runoff, 0, 0), 1.1 * at(land.runoff, 12, 0));
    EXPECT_LT(at(heights, 0, 0), at(land.ground, 0, 0));
    double change = 0;
    for (int x = -16; x <= 16; ++x) change += at(heights, x, 0) - at(land.ground, x, 0);
    EXPECT_NEAR(change, 0, 0.1);
}

TEST_P(Stage, BedsFollowWishesButNeverRise) {
    Land land = valley();
    const Land wild = land_of(region, [](int x, int z) { return 100 + 30 * noise(x, z); });
    settle_beds(wild.ground, land);
    int moved = 0;
    for (int z = -24; z < 24; ++z) {
        EXPECT_GE(at(land.surface, 0, z), at(land.surface, 0, z + 1));
        moved += at(land.surface, 0, z) != at(land.ground, 0, z);
    }
    EXPECT_GT(moved, 40);
}

void raise_hillsides(Field<float> wished, const Field<float>* steepness, Land& land) {
    Hillsides hillsides = lift_hillsides(busy_level(), std::move(wished), steepness, land);
    lower_hillsides(hillsides, hillside_passes(land.neighbourhood), land);
    ground_hillsides(std::move(hillsides), land);
}

TEST_P(Stage, HillsidesDrainWhateverWasWished) {
    Land land = valley();
    raise_hillsides(land_of(region, [](int x, int z) { return 150 + 99 * noise(x, z); }).ground.clone(),
                    nullptr, land);
    route(busy_level(), land);
    EXPECT_EQ(count_hollows(land, {-6, -16, 13, 32}), 0);
    EXPECT_EQ(count_bad_steps(land, {-6, -16, 13, 32}), 0);
    EXPECT_EQ(at(land.surface, 0, 0), 100);
}

TEST_P(Stage, SteepnessBuildsSlopesUpFromTheChannel) {
    Land land = valley();
    const Field<float> steepness(region, 0.5F);
    raise_hillsides({region, 0}, &steepness, land);
    EXPECT_NEAR(at(land.surface, 10, 0) - 100, 10 * 100 * 0.5, 200);
}

TEST_P(Stage, RainMakesAChannelOnceEnoughHasGathered) {
    // A single file of land, highest at Z = 0, so that each node gathers only the one above it.
    Land land = land_of(region, [](int x, int z) { return x == 0 ? 500 - 10 * std::abs(z) : 1000; });
    for (int node = 0; node < region.size(); ++node) land.water[node] = node % 64 == 32 ? dry : lake;
    route(busy_level(), land);
    EXPECT_EQ(at(land.area, 0, 0), 100 * 100);
    EXPECT_EQ(land.role[region.index(0, channel_nodes - 2)], hillside);
    EXPECT_EQ(land.role[region.index(0, channel_nodes)], channel);
    EXPECT_EQ(land.receiver[region.index(0, 3)], south);
}

TEST_P(Stage, ShoresFollowTheGroundAndLakesStayWhole) {
    Land parent = land_of(region, [](int x, int /*z*/) { return x > 0 ? 60 : 40; });
    for (int node = 0; node < region.size(); ++node) {
        if (parent.ground[node] == 60) continue;
        parent.water[node] = lake;
        parent.surface[node] = 50;
    }
    Land child = land_of({-8, -8, 16, 16}, [](int x, int z) { return x == -3 || z > 0 ? 55 : 45; });
    inherit_water(busy_level(), parent, child);
    EXPECT_EQ(at(child.surface, 1, -4), 50);
    EXPECT_EQ(child.water[child.region.index(1, 4)], dry);
    EXPECT_EQ(child.water[child.region.index(2, -4)], dry);
    EXPECT_EQ(child.water[child.region.index(-3, -4)], lake);
    EXPECT_LT(at(child.ground, -3, -4), 50);
}

TEST_P(Stage, TheSkeletonIsRedrawnWindingAndUnbroken) {
    Land child = land_of({-40, -40, 80, 80}, [](int /*x*/, int /*z*/) { return 500; });
    redraw_skeleton(busy_level(), valley(2e5F), child);
    int node = child.region.index(-1, -38);
    node += child.role[node] == channel ? 0 : 1;
    int sideways = 0;
    while (node < child.region.index(-40, 38)) {
        ASSERT_EQ(child.role[node], channel);
        ASSERT_LT(child.receiver[node], neighbourhood().count);
        sideways += steps[child.receiver[node]].x != 0;
        const int next = node + child.offset(child.receiver[node]);
        ASSERT_LT(child.surface[next], child.surface[node]);
        node = next;
    }
    EXPECT_GT(sideways, 5);
}

TEST_P(Stage, RiversGetTheirWidthAndAFlatFloor) {
    Level level = busy_level();
    level.rivers = {.least_area = 1, .water = 60, .floor = 120};
    Land land = valley();
    Field<float> wished = land.ground.clone();
    lay_valley_floors(level, {level, {}, region}, wished, land);
    EXPECT_LT(at(wished, 1, 0), 106);
    EXPECT_LT(at(land.firmness, 1, 0), 0.1);
    EXPECT_EQ(at(wished, 5, 0), 200);

    widen_rivers(level, {level, {}, region}, wished, land);
    EXPECT_EQ(land.water[region.index(-1, 0)], river);
    EXPECT_EQ(land.water[region.index(2, 0)], dry);
    EXPECT_LT(at(land.ground, 0, 0), at(land.ground, 1, 0));
    EXPECT_NEAR(at(land.surface, 1, 0), 100, 0.3);
}

TEST_P(Stage, PinsBendTheGroundAroundThemAndAreGuarded) {
    Level level = busy_level();
    level.pin_spacing = 8;
    Land land = valley();
    const int pin = region.index(3, 0);
    land.role[pin] = pinned;
    Wishes wishes = {{region, 100}, {region, 1}};
    meet_pins(level, {{pin, 160}}, wishes, land);
    EXPECT_EQ(at(wishes.heights, 3, 0), 160);
    EXPECT_GT(at(wishes.heights, 4, 0), 145);
    EXPECT_EQ(at(wishes.heights, 7, 0), 100);

    route(level, land);
    post_guards(land);
    for (int node = pin; land.role[node] != channel; node += land.offset(land.receiver[node]))
        ASSERT_TRUE(land.in_skeleton(node));
}

TEST_P(Stage, TheFloodAgreesWithAPlainOne) {
    const Land land = land_of(region, [](int x, int z) {
        return 50 + std::round(6 * noise(x, z)) + 9 * std::sin(x * 0.3) * std::sin(z * 0.2);
    });
    Field<Place> places(region, outlet);
    for (int row = 0; row < 62; ++row) std::ranges::fill(places.view(region.grown(-1)).row(row), inland);
    const Grid<float> expected = flood_levels(
        land.ground.view(), [](int, int) { return false; }, neighbourhood().count);
    EXPECT_TRUE(Grid<float>(flood(land, land.ground, places, 0, {}).levels.view()) == expected);
}

TEST_P(Stage, AShallowPitIsBreachedAndADeepOneBecomesALake) {
    for (const float depth : {6.0F, 40.0F}) {
        const Land land = redrained(depth);
        EXPECT_EQ(land.water[region.index(0, 0)], depth > 10 ? lake : dry);
        EXPECT_EQ(at(land.ground, 0, 0), 100 - depth);
        EXPECT_EQ(count_hollows(land, region), 0);
        EXPECT_EQ(count_bad_steps(land, region.grown(-routing_reach - 1)), 0);
    }
}

INSTANTIATE_TEST_SUITE_P(, Stage, testing::Values(8, 6), testing::PrintToStringParamName());

}  // namespace
}  // namespace tafoni::test
