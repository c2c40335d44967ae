// Determinism: one recipe gives the same bits, whatever the threads, instruction set, rounding mode or cache.
#include "planet/worlds.h"
#include "support/hash.h"

#include <hwy/targets.h>

#include <cfenv>
#include <map>
#include <thread>

namespace tafoni {
namespace {

/// Changing one of these changes users' worlds, which takes a new recipe revision.
const std::map<PlanetMethod, std::uint64_t> golden_hashes = {
    {PlanetMethod::eroded, 0xaaf8f71da41bf7c4},
    {PlanetMethod::fractal, 0x9be2f843f13d5f5d},
    {PlanetMethod::classic, 0x5bcb2e1112fd3ba1},
};

/// A lopsided continent, 64 pixels wide.
std::shared_ptr<WorldMap> small_mask() {
    auto map = std::make_shared<WorldMap>(WorldMap{{64, 32, -1}});
    for (int row = 4; row < 25; ++row) std::fill_n(&map->heights(10 + row / 2, row), 8 + row, 1.0F);
    return map;
}

class PlanetBits : public testing::TestWithParam<PlanetMethod> {
protected:
    /// `fractal` is tested with craters, and `classic` with a land mask.
    static PlanetParams params() {
        return {.elevation = {GetParam() == PlanetMethod::classic ? small_mask() : nullptr},
                .seed = "golden",
                .method = GetParam(),
                .craters = GetParam() == PlanetMethod::fractal ? 0.1 : 0};
    }

    static std::uint64_t world_hash(int threads, const PlanetParams& world) {
        const Context context = {make_executor(threads)};
        const Planet planet(world, Planet::default_cache_bytes, context);
        const Projection map = equirectangular(200);
        std::uint64_t hash = test::empty_hash;
        test::add_bytes(hash, planet.sphere(5, context).positions);
        for (const auto& raster : {height_raster(planet, map), water_raster(planet, map),
                                   rainfall_raster(planet, map), biome_map(planet, map).indices})
            test::add_bytes(hash, read_whole(raster, context));
        test::add_bytes(hash, planet.patch({11, 3, 0, 2040, 9, 9}).heights);
        test::add_bytes(hash, planet.patch({25, 6, 12345678, 23456789, 40, 30}).positions);
        test::add_bytes(hash, std::array{planet.at(planet.scenic_place(), 2000).height});
        return hash;
    }

    static void expect_golden(int threads, const std::string& how) {
        const std::uint64_t hash = world_hash(threads, params());
        EXPECT_EQ(hash, golden_hashes.at(GetParam()))
            << how << std::hex << ": 0x" << golden_hashes.at(GetParam()) << " is now 0x" << hash;
    }
};

TEST_P(PlanetBits, AtOneAndFourThreads) {
    expect_golden(1, "one thread");
    expect_golden(4, "four threads");
}

TEST_P(PlanetBits, AsInTheFirstReleaseWithTheGroundControlsAtZero) {
    PlanetParams world = params();
    world.soil = world.gullies = world.crags = world.talus = world.meanders = world.beaches = 0;
    EXPECT_EQ(world_hash(2, world),
              GetParam() == PlanetMethod::eroded ? 0x7f6dea394ef64642 : golden_hashes.at(GetParam()));
}

TEST_P(PlanetBits, OnEveryInstructionSet) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        expect_golden(2, hwy::TargetName(target));
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_P(PlanetBits, WhateverTheCallersFloatMode) {
    std::fesetround(FE_TOWARDZERO);
    expect_golden(1, "rounding towards zero");
    std::fesetround(FE_TONEAREST);
}

TEST_P(PlanetBits, WherePatchesOverlapWithNoCache) {
    const Planet planet(params(), 0);
    constexpr int level = 12;
    constexpr int side = 150;
    for (int corner = 0; corner < 4; ++corner) {
        const PatchKey key = {level,
                              corner * 3,
                              (corner & 1) * ((1 << level) + 1 - side),
                              (corner >> 1) * ((1 << level) + 1 - side),
                              side,
                              side};
        const Grid<float> whole = planet.patch(key).heights;
        for (const glm::ivec2 first : {glm::ivec2(0, 0), {140, 140}, {70, 3}, {1, 140}}) {
            EXPECT_TRUE(planet.patch({level, key.sheet, key.i + first.x, key.j + first.y, 10, 10}).heights ==
                        Grid<float>(whole.view().part(first.x, first.y, 10, 10)))
                << corner << " " << first.x;
        }
    }
}

TEST_P(PlanetBits, FromManyThreadsSharingASmallCache) {
    const Planet shared(params(), 6 << 20);
    const auto tour = [](const Planet& planet, int start) {
        std::map<int, std::string> seen;
        for (int i = 0; i < 5; ++i) {
            const int stop = (start + i) % 5;
            const PlanetPoint point = planet.at({90 - 0.7 * stop, 41.0 * stop}, 3000);
            seen[stop] =
                std::to_string(point.height) + std::to_string(point.normal.x) + point.biome + point.koppen;
        }
        return seen;
    };
    const auto expected = tour(Planet(params()), 0);
    std::vector<std::jthread> threads(4);
    for (int i = 0; i < 4; ++i) threads[i] = std::jthread([&, i] { EXPECT_EQ(tour(shared, i), expected); });
}

INSTANTIATE_TEST_SUITE_P(, PlanetBits, test::every_planet_method(), test::planet_method_name);

}  // namespace
}  // namespace tafoni
