// Tests a pile's main guarantee: closed rocks that touch and do not overlap, at every level of detail.
#include <tafoni/recipe/pile_recipe.h>
#include <tafoni/recipe/presets.h>

#include "pile/piles.h"

namespace tafoni::test {
namespace {

std::vector<std::string> pile_presets() {
    std::vector<std::string> names;
    for (const Preset& preset : presets_of(find_generator("pile"))) names.emplace_back(preset.name);
    return names;
}

class PilePreset : public testing::TestWithParam<std::string> {};

TEST_P(PilePreset, IsSoundAtEveryLevel) {
    PileParams params = preset_parameters(find_generator("pile"), GetParam()).as<PileRecipe>().pile;
    // Fewer rocks, unless a long run is asked for.
    const double coarsening = seed_count(0) > 0 ? 1 : params.stones.spread > 5 ? 2 : 1.3;
    params.stones.rock_size.low = params.stones.rock_size.high *= coarsening;
    for (int seed = 1; seed <= seed_count(1); ++seed) {
        params.seed = seed;
        const Pile pile(params);
        for (const int triangles : {params.detail.triangles.front(), least_pile_triangles}) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << triangles << " triangles");
            expect_sound(pile, GetParam() == "asteroid" ? GroundHeight() : flat_ground, triangles);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Pile, PilePreset, testing::ValuesIn(pile_presets()), kind_name);

TEST(PileContacts, HoldWithEveryControlAtALimit) {
    for (int seed = 0; seed < seed_count(6); ++seed) {
        const auto limit = [&](int which) { return static_cast<double>(Random(seed).bits(which) & 1); };
        PileParams params = small_pile(static_cast<RegionKind>(seed % 5), {2.6, 1.8, 2.2});
        params.seed = seed;
        params.site.ground.kind = GroundKind::flat;
        params.site.faces = limit(0) > 0 ? PileFaces::dressed : PileFaces::rough;
        params.site.ring = 0.4;
        params.stones = {{0.36, 0.36}, 1 + 3 * limit(1), limit(2), limit(3), limit(4), limit(5), limit(6)};
        if (params.stones.flatness == 1) params.site.size->y = 1;
        SCOPED_TRACE(seed);
        expect_sound(Pile(params));
    }
}

TEST(PileContacts, HoldForTheLeastAndTheMostTriangles) {
    PileParams params = small_pile(RegionKind::box, {0.9, 0.5, 0.8});
    params.stones.erosion = 0.7;
    const Pile pile(params);
    for (const int triangles : {20, 61, 4000}) {
        expect_sound(pile, flat_ground, triangles);
        const Scene scene = pile.scene(triangles);
        const auto count = [](const Node& node) { return static_cast<double>(node.mesh->triangles.size()); };
        EXPECT_LE(range_of(scene.nodes, count).high, std::max(triangles, least_pile_triangles));
        EXPECT_GT(mean_of(scene.nodes, count), 0.9 * triangles);
    }
}

}  // namespace
}  // namespace tafoni::test
