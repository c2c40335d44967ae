// Tests each stage of the refinement pipeline alone.
#include "relief/beds.h"
#include "relief/drainage_network.h"
#include "relief/erode.h"
#include "relief/fixtures.h"
#include "relief/hillslopes.h"
#include "relief/pins.h"
#include "relief/priority_flood.h"
#include "relief/redrain.h"
#include "relief/river_beds.h"
#include "relief/route.h"
#include "relief/shores.h"
#include "relief/valleys.h"
#include "support/hollows.h"

#include <cmath>

namespace tafoni::test {
namespace {

using namespace relief;

constexpr Region stage_region = {-32, -32, 64, 64};
constexpr Direction southward = 2;

float value_at(const NodeField<float>& field, int x, int z) {
    return field[field.region().index(x, z)];
}

class RefinementStage : public OnEachLattice {
protected:
    /// A valley that falls to the south, with a river along X = 0.
    static LandGrid valley(float area = 1e7F) {
        LandGrid land = land_of(stage_region, [](int x, int z) { return 100 + 20 * std::abs(x) - 0.5 * z; });
        for (int z = -32; z < 32; ++z) {
            const int node = stage_region.index(0, z);
            land.role[node] = channel;
            land.receiver[node] = southward;
            land.area[node] = area;
        }
        return land;
    }

    /// A plain that falls to the south, with a pit of `depth`, drained again with cuts of up to 10 m.
    static LandGrid redrained(float depth) {
        LandGrid land = land_of(stage_region, [](int /*x*/, int z) { return 100 - z; });
        route(busy_level(), land);
        HeightEdit edit = {land.surface.clone(), land.surface.clone()};
        for (float& floor : edit.floors) floor -= 10;
        edit.heights[stage_region.index(0, 0)] -= depth;
        redrain(busy_level(), std::move(edit), land, {});
        return land;
    }
};

TEST_P(RefinementStage, ErosionDeepensAGullyAndKeepsTheMean) {
    LandGrid land = land_of(stage_region, [](int x, int z) {
        return 2000 - 30 * neighbourhood().dot(x, z, 0, 1) - 5 * std::max(3 - std::abs(x), 0);
    });
    NodeField<float> heights = land.ground.clone();
    LevelParams level = busy_level();
    level.creep = 0;
    erode(level, {stage_region, 1}, heights, land);
    EXPECT_GT(value_at(land.runoff, 0, 0), 1.1 * value_at(land.runoff, 12, 0));
    EXPECT_LT(value_at(heights, 0, 0), value_at(land.ground, 0, 0));
    double change = 0;
    for (int x = -16; x <= 16; ++x) change += value_at(heights, x, 0) - value_at(land.ground, x, 0);
    EXPECT_NEAR(change, 0, 0.1);
}

TEST_P(RefinementStage, BedsFollowTargetsButNeverRise) {
    LandGrid land = valley();
    const LandGrid wild = land_of(stage_region, [](int x, int z) { return 100 + 30 * test_noise(x, z); });
    settle_beds(wild.ground, land);
    int moved = 0;
    for (int z = -24; z < 24; ++z) {
        EXPECT_GE(value_at(land.surface, 0, z), value_at(land.surface, 0, z + 1));
        moved += value_at(land.surface, 0, z) != value_at(land.ground, 0, z);
    }
    EXPECT_GT(moved, 40);
}

void raise_hillslopes(NodeField<float> targets, const NodeField<float>* steepness, LandGrid& land) {
    Hillslopes hillslopes = lift_hillslopes(busy_level(), std::move(targets), steepness, land);
    lower_hillslopes(hillslopes, hillslope_passes(land.neighbourhood), land);
    finish_hillslopes(std::move(hillslopes), land);
}

TEST_P(RefinementStage, HillslopesDrainWhateverTheTargets) {
    LandGrid land = valley();
    raise_hillslopes(
        land_of(stage_region, [](int x, int z) { return 150 + 99 * test_noise(x, z); }).ground.clone(),
        nullptr, land);
    route(busy_level(), land);
    EXPECT_EQ(count_depressions(land, {-6, -16, 13, 32}), 0);
    EXPECT_EQ(count_bad_steps(land, {-6, -16, 13, 32}), 0);
    EXPECT_EQ(value_at(land.surface, 0, 0), 100);
}

TEST_P(RefinementStage, SteepnessBuildsSlopesUpFromTheChannel) {
    LandGrid land = valley();
    const NodeField<float> steepness(stage_region, 0.5F);
    raise_hillslopes({stage_region, 0}, &steepness, land);
    EXPECT_NEAR(value_at(land.surface, 10, 0) - 100, 10 * 100 * 0.5, 200);
}

TEST_P(RefinementStage, RainMakesAChannelOnceEnoughHasGathered) {
    // A single file of land, highest at Z = 0, so that each node gathers only the one above it.
    LandGrid land =
        land_of(stage_region, [](int x, int z) { return x == 0 ? 500 - 10 * std::abs(z) : 1000; });
    for (int node = 0; node < stage_region.size(); ++node) land.water[node] = node % 64 == 32 ? dry : lake;
    route(busy_level(), land);
    EXPECT_EQ(value_at(land.area, 0, 0), 100 * 100);
    EXPECT_EQ(land.role[stage_region.index(0, channel_nodes - 2)], hillslope);
    EXPECT_EQ(land.role[stage_region.index(0, channel_nodes)], channel);
    EXPECT_EQ(land.receiver[stage_region.index(0, 3)], southward);
}

TEST_P(RefinementStage, ShoresFollowTheGroundAndLakesStayWhole) {
    LandGrid parent = land_of(stage_region, [](int x, int /*z*/) { return x > 0 ? 60 : 40; });
    for (int node = 0; node < stage_region.size(); ++node) {
        if (parent.ground[node] == 60) continue;
        parent.water[node] = lake;
        parent.surface[node] = 50;
    }
    LandGrid child = land_of({-8, -8, 16, 16}, [](int x, int z) { return x == -3 || z > 0 ? 55 : 45; });
    inherit_water(busy_level(), parent, child);
    EXPECT_EQ(value_at(child.surface, 1, -4), 50);
    EXPECT_EQ(child.water[child.region.index(1, 4)], dry);
    EXPECT_EQ(child.water[child.region.index(2, -4)], dry);
    EXPECT_EQ(child.water[child.region.index(-3, -4)], lake);
    EXPECT_LT(value_at(child.ground, -3, -4), 50);
}

TEST_P(RefinementStage, TheNetworkIsRedrawnWindingAndUnbroken) {
    LandGrid child = land_of({-40, -40, 80, 80}, [](int /*x*/, int /*z*/) { return 500; });
    refine_network(busy_level(), valley(2e5F), child);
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

TEST_P(RefinementStage, RiversGetTheirWidthAndAFlatFloor) {
    LevelParams level = busy_level();
    level.rivers = {.min_area = 1, .water_half_width = 60, .floor_half_width = 120};
    LandGrid land = valley();
    NodeField<float> targets = land.ground.clone();
    lay_valley_floors(level, {level, {}, stage_region}, targets, land);
    EXPECT_LT(value_at(targets, 1, 0), 106);
    EXPECT_LT(value_at(land.firmness, 1, 0), 0.1);
    EXPECT_EQ(value_at(targets, 5, 0), 200);

    widen_rivers(level, {level, {}, stage_region}, targets, land);
    EXPECT_EQ(land.water[stage_region.index(-1, 0)], river);
    EXPECT_EQ(land.water[stage_region.index(2, 0)], dry);
    EXPECT_LT(value_at(land.ground, 0, 0), value_at(land.ground, 1, 0));
    EXPECT_NEAR(value_at(land.surface, 1, 0), 100, 0.3);
}

TEST_P(RefinementStage, PinsBendTheGroundAroundThemAndKeepTheirDrains) {
    LevelParams level = busy_level();
    level.pin_spacing = 8;
    LandGrid land = valley();
    const int pin = stage_region.index(3, 0);
    land.role[pin] = pinned;
    TargetHeights targets = {{stage_region, 100}, {stage_region, 1}};
    fit_to_pins(level, {{pin, 160}}, targets, land);
    EXPECT_EQ(value_at(targets.heights, 3, 0), 160);
    EXPECT_GT(value_at(targets.heights, 4, 0), 145);
    EXPECT_EQ(value_at(targets.heights, 7, 0), 100);

    route(level, land);
    mark_pin_drains(land);
    for (int node = pin; land.role[node] != channel; node += land.offset(land.receiver[node]))
        ASSERT_TRUE(land.in_network(node));
}

TEST_P(RefinementStage, TheFloodAgreesWithAPlainOne) {
    const LandGrid land = land_of(stage_region, [](int x, int z) {
        return 50 + std::round(6 * test_noise(x, z)) + 9 * std::sin(x * 0.3) * std::sin(z * 0.2);
    });
    NodeField<FloodNodeKind> kinds(stage_region, outlet);
    for (int row = 0; row < 62; ++row) std::ranges::fill(kinds.view(stage_region.grown(-1)).row(row), inland);
    const Grid<float> expected = flood_levels(
        land.ground.view(), [](int, int) { return false; }, neighbourhood().count);
    EXPECT_TRUE(Grid<float>(priority_flood(land, land.ground, kinds, 0, {}).levels.view()) == expected);
}

TEST_P(RefinementStage, AShallowPitIsBreachedAndADeepOneBecomesALake) {
    for (const float depth : {6.0F, 40.0F}) {
        const LandGrid land = redrained(depth);
        EXPECT_EQ(land.water[stage_region.index(0, 0)], depth > 10 ? lake : dry);
        EXPECT_EQ(value_at(land.ground, 0, 0), 100 - depth);
        EXPECT_EQ(count_depressions(land, stage_region), 0);
        EXPECT_EQ(count_bad_steps(land, stage_region.grown(-routing_radius - 1)), 0);
    }
}

INSTANTIATE_TEST_SUITE_P(, RefinementStage, testing::Values(8, 6), testing::PrintToStringParamName());

}  // namespace
}  // namespace tafoni::test
