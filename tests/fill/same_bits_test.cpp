// Golden hashes: fillings and their layers must be bit-identical for any thread count, instruction set and
// rounding mode.
#include <tafoni/fill/layers.h>

#include "fill/fillings.h"
#include "support/hash.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cfenv>

namespace tafoni::test {
namespace {

std::uint64_t placements_hash(const Placements& placements, std::size_t max_count = -1) {
    std::uint64_t hash = empty_hash;
    add_bytes(hash, placements.positions, max_count);
    add_bytes(hash, placements.scales, max_count);
    add_bytes(hash, placements.rotations, max_count);
    add_bytes(hash, std::vector<std::uint16_t>(placements.prototypes.begin(), placements.prototypes.end()),
              max_count);
    return hash;
}

struct GoldenFilling {
    FillParams params;
    Finish finish;
    /// Golden hashes. Changing one changes users' fillings, which takes a new recipe revision.
    std::uint64_t placements;
    std::uint64_t layers;
};

std::vector<ShapeParams> shapes_of_kinds(std::initializer_list<ShapeKind> kinds) {
    std::vector<ShapeParams> list;
    for (const ShapeKind kind : kinds) list.push_back({.kind = kind});
    return list;
}

class FillBits : public testing::TestWithParam<GoldenFilling> {};

TEST_P(FillBits, OfAShortRunStartALongOneOnAnyThreads) {
    FillParams params = GetParam().params;
    const Placements whole = fill_with(params, 4).placements;
    EXPECT_EQ(placements_hash(whole), GetParam().placements) << std::hex << placements_hash(whole);
    for (const std::int64_t count : {std::int64_t{1}, std::int64_t{37}, *params.count / 3}) {
        params.count = count;
        for (const int threads : {1, 3})
            EXPECT_EQ(placements_hash(fill_with(params, threads).placements), placements_hash(whole, count));
    }
}

TEST_P(FillBits, HoldOnEveryInstructionSetAndRoundingMode) {
    std::fesetround(FE_UPWARD);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(placements_hash(fill_with(GetParam().params).placements), GetParam().placements)
            << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    std::fesetround(FE_TONEAREST);
}

TEST_P(FillBits, OfMapsAndMeshesHoldOnAnyThreads) {
    const Filling filling = fill_with(GetParam().params, 2);
    const FillLook look = {.finish = GetParam().finish, .warp = 0.2, .pixels = 96};
    for (const int threads : {1, 3}) {
        const FillMaps maps = fill_maps(filling, look, {make_executor(threads)});
        std::uint64_t hash = 0;
        add_bytes(hash, maps.ids);
        add_bytes(hash, maps.material.relief.heights);
        for (const Image* map : {&maps.material.color, &maps.material.normal, &maps.material.occlusion,
                                 &maps.material.roughness})
            add_bytes(hash, *map);
        for (const Node& node : fill_scene(filling, look, 20000).nodes) add_bytes(hash, node.mesh->positions);
        EXPECT_EQ(hash, GetParam().layers) << std::hex << hash;
    }
}

INSTANTIATE_TEST_SUITE_P(
    Fill, FillBits,
    testing::Values(
        GoldenFilling{{.dimensions = 1, .periodic = true, .count = 3000},
                      Finish::plain,
                      0xaa2a7f5ae7228842,
                      0xccd4ab77a7fed44f},
        GoldenFilling{
            {.periodic = true, .count = 60000}, Finish::bubble, 0xb81db77a69801840, 0xa37de6ec455aaff9},
        GoldenFilling{{.container = {ContainerKind::circle}, .gap = 0.05, .count = 3000},
                      Finish::crater,
                      0x6c22e174689baa02,
                      0x16cd077cffad754},
        GoldenFilling{{.container = {ContainerKind::sphere}, .count = 5000},
                      Finish::pore,
                      0xd5f3f1ec3acfe1cf,
                      0x6d509371bf310205},
        GoldenFilling{{.shapes = shapes_of_kinds({ShapeKind::circle, ShapeKind::star, ShapeKind::ring,
                                                  ShapeKind::ellipse, ShapeKind::lily}),
                       .count = 600},
                      Finish::leaf,
                      0xde3d3e6970f5c1eb,
                      0x6c7af944293769cc},
        GoldenFilling{
            {.shapes = shapes_of_kinds({ShapeKind::pebble}), .periodic = true, .rotation = 30, .count = 600},
            Finish::stone,
            0xee67988b8f8e7a99,
            0x5372b54727939d04},
        GoldenFilling{{.shapes = shapes_of_kinds({ShapeKind::torus, ShapeKind::box, ShapeKind::ellipsoid}),
                       .periodic = true,
                       .count = 300},
                      Finish::plain,
                      0xc5cf79354fa346d,
                      0x28b23cfabb219df3}));

}  // namespace
}  // namespace tafoni::test
