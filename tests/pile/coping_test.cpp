// The row of slabs on top of a wall.
#include "pile/piles.h"

namespace tafoni::test {
namespace {

TEST(PileCoping, IsARowOfSlabsAcrossTheWallWithinItsHeight) {
    PileParams params = small_pile(RegionKind::wall, {3, 1.2, 0.6});
    params.site.coping = 0.25;
    const Pile pile(params);
    expect_sound(pile);
    double covered = 0;
    for (const Soup& rock : soups_of(pile.scene(100))) {
        const auto along = [&](int axis) {
            return range_of(rock, [&](const auto& triangle) { return triangle[0][axis]; });
        };
        EXPECT_LE(along(1).high, 1.2 + 1e-6);
        if (along(1).high < 1) continue;
        EXPECT_GT(along(2).high - along(2).low, 0.45);
        EXPECT_LT(along(0).high - along(0).low, 0.35);
        covered += along(0).high - along(0).low;
    }
    EXPECT_GT(covered, 2.9);
}

TEST(PileCoping, StaysSoundRoundCornersAcrossItselfAndOnASlope) {
    PileParams params = small_pile(RegionKind::wall, {1, 1, 0.7});
    params.site.path.value =
        std::make_shared<const Polyline>(Polyline{{{2, 0, 3}, {5, 0, 3}, {5, 0, 5}, {3.5, 0, 2}}});
    Grid<float> heights(2, 2, 0);
    heights(1, 0) = heights(1, 1) = 3;
    params.site.ground.file.value =
        std::make_shared<const Heightfield>(Heightfield{heights, {.spacing = 10}});
    params.stones.erosion = 0.8;
    for (const PileFaces faces : {PileFaces::dressed, PileFaces::rough}) {
        params.site.faces = faces;
        params.site.coping = 0.2;
        expect_sound(Pile(params), [](double x, double /*z*/) { return 0.3 * x; });
    }
}

TEST(PileCoping, ComesByDefaultOnlyOnAWallThatOneSlabCanSpan) {
    EXPECT_EQ(settled_pile(small_pile(RegionKind::wall, {4, 2, 0.8})).site.coping, 0.25);
    EXPECT_EQ(settled_pile(small_pile(RegionKind::wall, {4, 2, 3})).site.coping, 0);
    EXPECT_EQ(settled_pile(small_pile(RegionKind::box, {4, 2, 0.8})).site.coping, 0);
    EXPECT_THAT(pile_remarks({.site = {.coping = 0.2}}),
                testing::ElementsAre(testing::HasSubstr("--coping")));
}

}  // namespace
}  // namespace tafoni::test
