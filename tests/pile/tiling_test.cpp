#include "pile/tiling.h"

#include "pile/piles.h"

#include <map>
#include <set>

namespace tafoni::test {
namespace {

using namespace pile;

Tiling tiling_of(int seed) {
    return {Masonry(settled_pile({.stones = {.spread = 2.5}}).stones), Random(seed)};
}

Place interior_of(const glm::ivec3& tile) {
    return 2 * tile + 1;
}

/// By its number alone: where a tile puts the stones of the block a step from its interior.
std::vector<glm::dvec3> centres_by_tile(Tiling& tiling, const glm::ivec3& tile, int step) {
    const BlockKind kind = tiling.kind_at(interior_of(tile));
    tiling.prepare({&kind, 1}, {});
    std::vector<glm::dvec3> centres;
    for (const Stone& stone : tiling.block(kind.beside(step)).stones)
        centres.push_back(middle_of(interior_of(tile) + Place(step_of(step))) + stone.centre);
    return centres;
}

TEST(Tiling, HasAll256TilesAboutEquallyOften) {
    const Tiling tiling = tiling_of(1);
    std::map<int, int> counts;
    for (int i = 0; i < 32 * 32 * 32; ++i)
        ++counts[tiling.kind_at(interior_of(glm::ivec3(i % 32, i / 32 % 32, i / 1024) - 16)).colours];
    EXPECT_EQ(counts.size(), 256);
    const Range range = range_of(counts, [](const auto& count) { return count.second; });
    EXPECT_GT(range.low, 128 / 2);
    EXPECT_LT(range.high, 128 * 2);
}

TEST(Tiling, GivesEachTileStonesOfItsOwn) {
    Tiling tiling = tiling_of(2);
    std::set<std::vector<std::uint64_t>> contents;
    for (int colours = 0; colours < 256; ++colours) {
        const BlockKind tile = {.colours = static_cast<std::uint8_t>(colours)};
        tiling.prepare({&tile, 1}, {});
        std::vector<std::uint64_t> ids;
        for (int step = 0; step < step_count; ++step) {
            for (const Stone& stone : tiling.block(tile.beside(step)).stones) ids.push_back(stone.id);
        }
        contents.insert(ids);
    }
    EXPECT_EQ(contents.size(), 256);
}

TEST(Tiling, AgreesAcrossEveryFaceEdgeAndCorner) {
    Tiling tiling = tiling_of(3);
    std::size_t compared = 0;
    for (int i = -20; i < 20; ++i) {
        const glm::ivec3 tile = {i, 3 * i, 1000000 * (i % 3)};
        for (int pair = 0; pair < step_count * step_count; ++pair) {
            const glm::ivec3 to_neighbour = step_of(pair / step_count);
            const glm::ivec3 theirs = step_of(pair % step_count) - 2 * to_neighbour;
            if (std::max({std::abs(theirs.x), std::abs(theirs.y), std::abs(theirs.z)}) > 1) continue;
            const auto ours = centres_by_tile(tiling, tile, pair % step_count);
            ASSERT_EQ(ours, centres_by_tile(tiling, tile + to_neighbour,
                                            no_step + theirs.x + 3 * theirs.y + 9 * theirs.z));
            compared += ours.size();
        }
    }
    EXPECT_GT(compared, 100000);
    // Had the tiles been drawn freely, they would not agree.
    int differing = 0;
    for (int i = 0; i < 10; ++i) {
        const BlockKind east = tiling.kind_at(interior_of({i, 0, 0})).beside(no_step + 1);
        differing += east != tiling.kind_at(interior_of({i + 5, 0, 0})).beside(no_step - 1) ? 1 : 0;
    }
    EXPECT_GT(differing, 5);
}

TEST(Tiling, JoinsSoundlyOverManyTiles) {
    PileParams params = small_pile(RegionKind::box, {5, 4, 5});
    params.stones = {.rock_size = {0.4, 0.6}, .flatness = 0};
    const Pile pile(params);
    EXPECT_LT(pile.shapes(), pile.placements().size() * 9 / 10);
    expect_sound(pile, flat_ground, 60);
}

/// The share of the rocks that have another of the same volume and length within a centimetre of their
/// height.
double twin_share(const std::vector<Soup>& rocks) {
    std::vector<Form> forms(rocks.size());
    std::ranges::transform(rocks, forms.begin(), form_of);
    std::ranges::sort(forms, {}, &Form::volume);
    std::set<std::size_t> twins;
    for (std::size_t i = 0; i < forms.size(); ++i) {
        for (std::size_t j = i + 1; j < forms.size() && forms[j].volume < 1.01 * forms[i].volume; ++j) {
            if (std::abs(forms[j].centre.y - forms[i].centre.y) < 0.01 &&
                glm::distance(forms[j].spreads, forms[i].spreads) < 0.01 * forms[i].spreads.x)
                twins.insert({i, j});
        }
    }
    return static_cast<double>(twins.size()) / static_cast<double>(rocks.size());
}

TEST(Tiling, LeavesFewTwinsAtOneHeightInALongWall) {
    for (int seed = 1; seed <= seed_count(1); ++seed) {
        PileParams params = small_pile(RegionKind::wall, {80, 1.6, 0.9});
        params.seed = seed;
        std::vector<Soup> rocks = soups_of(Pile(params).scene(60));
        const double share = twin_share(rocks);
        RecordProperty("twins", std::to_string(share));
        EXPECT_LT(share, 0.05) << seed;
        rocks.resize(100);
        std::copy_n(rocks.begin(), 50, rocks.begin() + 50);
        EXPECT_EQ(twin_share(rocks), 1);
    }
}

TEST(Tiling, LeavesTheInnerRocksAsTheyWereWhenTheRegionGrows) {
    for (const RegionKind kind : {RegionKind::box, RegionKind::heap, RegionKind::sphere}) {
        const double side = kind == RegionKind::heap ? 8 : 4;
        const auto inner_rocks = [&](double growth) {
            const Pile pile(small_pile(kind, BoxSize{side * growth}));
            const Placements& all = pile.placements();
            const glm::dvec3 middle = {0, kind == RegionKind::sphere ? 0 : 0.5, 0};
            std::map<std::array<double, 4>, std::vector<glm::vec3>> rocks;
            for (std::size_t i = 0; i < all.size(); ++i) {
                const glm::dvec3& at = all.positions[i];
                if (glm::distance(at, middle) < 1)
                    rocks[{at.x, at.y, at.z, all.scales[i]}] = pile.mesh(all.prototype(i), 120).positions;
            }
            return rocks;
        };
        const auto before = inner_rocks(1);
        EXPECT_GT(before.size(), 80);
        EXPECT_TRUE(before == inner_rocks(1.7)) << static_cast<int>(kind);
    }
}

TEST(Tiling, SharesABoundedNumberOfShapesAmongAnyNumberOfRocks) {
    const Pile pile({.site = {.size = BoxSize{42}}});
    EXPECT_GT(pile.placements().size(), 400000);
    EXPECT_LT(pile.inner_shapes(), 20000);
}

}  // namespace
}  // namespace tafoni::test
