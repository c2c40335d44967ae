// Golden hashes: a pile must be bit-identical on every instruction set, rounding mode and thread count.
#include "pile/piles.h"
#include "support/hash.h"

#include <hwy/targets.h>

#include <cfenv>

namespace tafoni::test {
namespace {

std::uint64_t hash_of_rocks(const PileParams& params, int threads) {
    const Context context = {make_executor(threads)};
    const Pile pile(params, context);
    std::uint64_t hash = empty_hash;
    add_bytes(hash, pile.placements().positions);
    add_bytes(hash, pile.placements().scales);
    add_bytes(hash, pile.placements().prototypes);
    add_bytes(hash, pile.contacts());
    for (const Node& node : pile.scene(120, nullptr, context).nodes) add_mesh(hash, *node.mesh);
    return hash;
}

std::uint64_t hash_of_maps(int threads) {
    const auto material = pile_material(
        {.rock = {.relief = {.strata = 0.5, .pits = 0.2, .craters = 0.3}}, .detail = {.pixels = 200}},
        {make_executor(threads)});
    std::uint64_t hash = empty_hash;
    for (const auto& map : {material->albedo, material->normal, material->orm}) add_bytes(hash, *map);
    return hash;
}

std::uint64_t hash_of_shell(const Pile& pile, int threads) {
    static const auto swatches = pile_material({.detail = {.pixels = 64}});
    const Node shell = pile.shell(200, swatches, 64, {make_executor(threads)}).nodes.front();
    std::uint64_t hash = empty_hash;
    add_mesh(hash, *shell.mesh);
    for (const auto& map : {shell.material->albedo, shell.material->normal, shell.material->orm})
        add_bytes(hash, *map);
    for (const Node& node : pile.outer_scene(60, nullptr, {make_executor(threads)}).nodes)
        add_bytes(hash, node.name);
    return hash;
}

// Changing a hash changes users' piles, which takes a new recipe revision.
TEST(PileBits, RocksHoldForEveryThreadCountAndRoundingMode) {
    PileParams slope = small_pile(RegionKind::arch, {4, 3, 1});
    Grid<float> heights(2, 2, 1);
    heights(1, 0) = 3;
    slope.site.ground.file.value = std::make_shared<const Heightfield>(Heightfield{heights, {.spacing = 9}});
    const std::vector<std::pair<PileParams, std::uint64_t>> goldens = {
        {{.site = {.size = BoxSize{4}}}, 0xd8912da41b522d37},
        {{.seed = "wall",
          .site = {.region = {RegionKind::wall}, .size = BoxSize{3, 1, 0.8}, .batter = 5, .coping = 0}},
         0x10ea32fcfd9920b},
        {{.site = {.region = {RegionKind::sphere}, .size = BoxSize{2}}, .rock = {.erosion = 1}},
         0x5742a8e36f9e310f},
        {{.site = {.region = {RegionKind::wall}, .size = BoxSize{2, 1, 0.6}, .coping = 0.2}},
         0xe4c388eaee7e1ffb},
        {slope, 0xbfc41a110253259},
    };
    for (const auto& [params, golden] : goldens) {
        const std::uint64_t hash = hash_of_rocks(params, 3);
        EXPECT_EQ(hash, golden) << std::hex << "0x" << golden << " is now 0x" << hash;
        std::fesetround(FE_UPWARD);
        EXPECT_EQ(hash_of_rocks(params, 1), hash);
        std::fesetround(FE_TONEAREST);
    }
}

TEST(PileBits, MapsHoldOnEveryInstructionSet) {
    constexpr std::uint64_t golden = 0x4e1c58648b5c02e0;
    const std::uint64_t hash = hash_of_maps(3);
    EXPECT_EQ(hash, golden) << std::hex << "0x" << golden << " is now 0x" << hash;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(hash_of_maps(1), hash) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(PileBits, ShellAndCullingHoldOnEveryInstructionSetThreadCountAndRoundingMode) {
    constexpr std::uint64_t golden = 0x5f0b898afd60e4ac;
    const Pile pile(small_pile(RegionKind::heap, BoxSize{3}));
    const std::uint64_t hash = hash_of_shell(pile, 3);
    EXPECT_EQ(hash, golden) << std::hex << "0x" << golden << " is now 0x" << hash;
    std::fesetround(FE_UPWARD);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(hash_of_shell(pile, 1), hash) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    std::fesetround(FE_TONEAREST);
}

}  // namespace
}  // namespace tafoni::test
