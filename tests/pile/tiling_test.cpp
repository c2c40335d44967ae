// Tests the corner-cube tiling: that tiles agree where they meet, hide their repetition, and bound the number
// of shapes.
#include "pile/tiling.h"

#include "pile/piles.h"

#include <map>
#include <set>

namespace tafoni::test {
namespace {

pile::StoneTiling tiling_of(int seed) {
    return {pile::StoneSettings(settled_pile({.stones = {.spread = 2.5}}).stones), Random(seed)};
}

pile::BlockCoord interior_of(const glm::ivec3& tile) {
    return 2 * tile + 1;
}

/// The stone centres of one of a tile's 27 blocks, derived from that tile's colours alone.
std::vector<glm::dvec3> centres_by_tile(pile::StoneTiling& tiling, const glm::ivec3& tile, int neighbour) {
    const pile::BlockKind kind = tiling.kind_at(interior_of(tile));
    tiling.prepare({&kind, 1}, {});
    std::vector<glm::dvec3> centres;
    for (const pile::ConvexStone& stone : tiling.block(kind.neighbour_kind(neighbour)).stones)
        centres.push_back(
            pile::block_centre(interior_of(tile) + pile::BlockCoord(pile::neighbour_offset(neighbour))) +
            stone.centre);
    return centres;
}

TEST(Tiling, HasAll256TilesAboutEquallyOften) {
    const pile::StoneTiling tiling = tiling_of(1);
    std::map<int, int> counts;
    for (int i = 0; i < 32 * 32 * 32; ++i)
        ++counts[tiling.kind_at(interior_of(glm::ivec3(i % 32, i / 32 % 32, i / 1024) - 16)).colours];
    EXPECT_EQ(counts.size(), 256);
    const Range range = range_of(counts, [](const auto& count) { return count.second; });
    EXPECT_GT(range.low, 128 / 2);
    EXPECT_LT(range.high, 128 * 2);
}

TEST(Tiling, GivesEachTileStonesOfItsOwn) {
    pile::StoneTiling tiling = tiling_of(2);
    std::set<std::vector<std::uint64_t>> contents;
    for (int colours = 0; colours < 256; ++colours) {
        const pile::BlockKind tile = {.colours = static_cast<std::uint8_t>(colours)};
        tiling.prepare({&tile, 1}, {});
        std::vector<std::uint64_t> ids;
        for (int neighbour = 0; neighbour < pile::neighbour_count; ++neighbour) {
            for (const pile::ConvexStone& stone : tiling.block(tile.neighbour_kind(neighbour)).stones)
                ids.push_back(stone.id);
        }
        contents.insert(ids);
    }
    EXPECT_EQ(contents.size(), 256);
}

TEST(Tiling, AgreesAcrossEveryFaceEdgeAndCorner) {
    pile::StoneTiling tiling = tiling_of(3);
    std::size_t compared = 0;
    for (int i = -20; i < 20; ++i) {
        const glm::ivec3 tile = {i, 3 * i, 1000000 * (i % 3)};
        for (int pair = 0; pair < pile::neighbour_count * pile::neighbour_count; ++pair) {
            const glm::ivec3 to_neighbour = pile::neighbour_offset(pair / pile::neighbour_count);
            const glm::ivec3 theirs = pile::neighbour_offset(pair % pile::neighbour_count) - 2 * to_neighbour;
            if (std::max({std::abs(theirs.x), std::abs(theirs.y), std::abs(theirs.z)}) > 1) continue;
            const auto ours = centres_by_tile(tiling, tile, pair % pile::neighbour_count);
            ASSERT_EQ(ours, centres_by_tile(tiling, tile + to_neighbour,
                                            pile::self_neighbour + theirs.x + 3 * theirs.y + 9 * theirs.z));
            compared += ours.size();
        }
    }
    EXPECT_GT(compared, 100000);
    // Had the tiles been drawn freely, they would not agree.
    int differing = 0;
    for (int i = 0; i < 10; ++i) {
        const pile::BlockKind east =
            tiling.kind_at(interior_of({i, 0, 0})).neighbour_kind(pile::self_neighbour + 1);
        differing +=
            east != tiling.kind_at(interior_of({i + 5, 0, 0})).neighbour_kind(pile::self_neighbour - 1) ? 1
                                                                                                        : 0;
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

/// The fraction of the rocks that have a twin: a rock of the same volume and proportions, within a centimetre
/// of the same height.
double twin_fraction(const std::vector<Soup>& rocks) {
    std::vector<MeshMeasures> forms(rocks.size());
    std::ranges::transform(rocks, forms.begin(), measures_of);
    std::ranges::sort(forms, {}, &MeshMeasures::volume);
    std::set<std::size_t> twins;
    for (std::size_t i = 0; i < forms.size(); ++i) {
        for (std::size_t j = i + 1; j < forms.size() && forms[j].volume < 1.01 * forms[i].volume; ++j) {
            if (std::abs(forms[j].centre.y - forms[i].centre.y) < 0.01 &&
                glm::distance(forms[j].standard_deviations, forms[i].standard_deviations) <
                    0.01 * forms[i].standard_deviations.x)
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
        const double fraction = twin_fraction(rocks);
        RecordProperty("twins", std::to_string(fraction));
        EXPECT_LT(fraction, 0.05) << seed;
        rocks.resize(100);
        std::copy_n(rocks.begin(), 50, rocks.begin() + 50);
        EXPECT_EQ(twin_fraction(rocks), 1);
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
