// Determinism: one recipe gives the same bits for any thread count, instruction set, float mode, cache size
// and order of requests.
#include <tafoni/terrain/layers.h>

#include "terrain/fixtures.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <rapidcheck.h>

#include <cfenv>
#include <map>
#include <thread>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace tafoni {
namespace {

using test::hash_of;

/// Changing one of these changes users' worlds, which takes a new recipe revision.
const std::map<TerrainMethod, std::uint64_t> golden_hashes = {
    {TerrainMethod::eroded, 0x5b9210280047c85c},
    {TerrainMethod::fractal, 0x7824c582b5d5ca8a},
    {TerrainMethod::classic, 0xc89fcbda27c8c46a},
};

class SameBits : public testing::TestWithParam<TerrainMethod> {
protected:
    static TerrainParams params() { return {.seed = "golden", .method = GetParam()}; }

    /// Hashes windows on and off the lattice, near the origin and far from it, with and without a DEM.
    static std::uint64_t world_hash(int threads, const TerrainParams& world = params()) {
        const Context context = {make_executor(threads)};
        const Terrain endless(world);
        TerrainParams island = test::with_dem(world, test::small_dem());
        island.outside = Outside::sea;
        std::uint64_t hash = hash_of(endless.heights({{-51200, -6400}, 64, 1601, 201}, context).heights);
        hash = hash_of(endless.heights({{1e12, -1e12}, 0.3, 67, 45}, context).heights, hash);
        const Window scenic = endless.choose_window({.samples = {{65}}});
        hash = hash_of(endless.heights(scenic, context).heights, hash);
        hash = hash_of(read_whole(water_raster(endless, scenic), context), hash);
        hash = hash_of(read_whole(biome_map(endless, scenic).indices, context), hash);
        return hash_of(Terrain(island).heights({{-6000, -5000}, 62.5, 301, 261}, context).heights, hash);
    }
};

TEST_P(SameBits, AtOneAndFourThreads) {
    EXPECT_EQ(world_hash(1), golden_hashes.at(GetParam())) << std::hex << world_hash(1);
    EXPECT_EQ(world_hash(4), golden_hashes.at(GetParam()));
}

TEST_P(SameBits, AsInTheFirstReleaseWithTheGroundControlsAtZero) {
    const std::uint64_t first_release =
        GetParam() == TerrainMethod::eroded ? 0xed1cb0c3ece4ddc4 : golden_hashes.at(GetParam());
    EXPECT_EQ(world_hash(2, test::unsculpted(params())), first_release);
}

TEST_P(SameBits, OnEveryInstructionSet) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(world_hash(2), golden_hashes.at(GetParam())) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_P(SameBits, WhateverTheCallersFloatMode) {
    std::fenv_t saved;
    std::fegetenv(&saved);
    std::fesetround(FE_TOWARDZERO);
#if defined(__x86_64__)
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
    const std::uint64_t hash = world_hash(1);
    std::fesetenv(&saved);
    EXPECT_EQ(hash, golden_hashes.at(GetParam()));
}

TEST_P(SameBits, WhereWindowsOverlap) {
    // With no cache, each window is generated afresh, with its own aprons.
    const std::vector<Terrain> worlds = {Terrain(params(), 0),
                                         Terrain(test::with_dem(params(), test::small_dem(1024)), 0)};
    // At a spacing of 1 m, the low 32 bits of a parent node's X wrap round at 2^33 m.
    for (const double start : {0.0, -7e5, 0x1p33, 1e12, -1e12}) {
        for (const double spacing : {0.015625, 1.0, 30.0, 512.0}) {
            const Terrain& terrain = worlds[spacing == 30 || start == 0];
            const glm::dvec2 origin = glm::dvec2(std::floor(start / spacing) - 45) * spacing;
            const Grid<float> whole = terrain.heights({origin, spacing, 100, 100}).heights;
            for (int part = 0; part < 3; ++part) {
                const auto draw = [&](int which) { return static_cast<int>(Random(part).bits(which) % 50); };
                const Window window = {origin + glm::dvec2(draw(0), draw(1)) * spacing, spacing, draw(2) + 1,
                                       draw(3) + 1};
                ASSERT_TRUE(terrain.heights(window).heights ==
                            Grid<float>(whole.view().part(draw(0), draw(1), window.width, window.height)))
                    << start << " m out, " << spacing << " m apart";
            }
        }
    }
}

TEST_P(SameBits, FromTilesWindowsAndPoints) {
    const Terrain terrain(params());
    const TileKey key = {terrain.level_for(8), -3, 2};
    const Grid<float> window = terrain.heights({{-3 * 2048, 2 * 2048}, 8, 257, 257}).heights;
    EXPECT_TRUE(terrain.tile(key)->heights == window);
    EXPECT_TRUE(Terrain(params(), 0).tile(key)->heights == window);

    const Grid<float> resampled = terrain.heights({{-95, 12.5}, 10, 20, 20}).heights;
    EXPECT_TRUE(rc::check([&] {
        const int column = *rc::gen::inRange(0, 20);
        const int row = *rc::gen::inRange(0, 20);
        RC_ASSERT(terrain.sample({-95 + 10 * column, 0, 12.5 + 10 * row}, 10).height ==
                  resampled(column, row));
    }));
}

TEST_P(SameBits, InAnyOrderWithTheCacheOnOrOff) {
    const Terrain cached(params());
    const glm::dvec2 origin = cached.choose_window({.samples = {{400}}, .spacing = 4}).origin;
    const Grid<float> whole = Terrain(params(), 0).heights({origin, 4, 400, 400}).heights;
    for (const int piece : {7, 2, 8, 0, 4, 5, 1, 6, 3}) {
        const glm::ivec2 corner = {piece % 3 * 130, piece / 3 * 130};
        EXPECT_TRUE(cached.heights({origin + glm::dvec2(corner) * 4.0, 4, 140, 140}).heights ==
                    Grid<float>(whole.view().part(corner.x, corner.y, 140, 140)))
            << piece;
    }
}

TEST_P(SameBits, FromManyThreadsSharingASmallCache) {
    const Terrain shared(params(), 4 << 20);
    const auto flight = [](const Terrain& terrain, int start) {
        std::uint64_t sum = 0;
        for (int i = 0; i < 6; ++i) {
            const int step = (start + i) % 6;
            sum += hash_of(terrain.tile({11, step % 3, step / 3})->heights);
            sum += static_cast<std::int64_t>(1000 * terrain.sample({step * 900.5, 0, 17}, 128).height);
        }
        return sum;
    };
    const std::uint64_t expected = flight(Terrain(params()), 0);
    std::vector<std::jthread> threads(4);
    for (int i = 0; i < 4; ++i) threads[i] = std::jthread([&, i] { EXPECT_EQ(flight(shared, i), expected); });
}

TEST_P(SameBits, ButNotForAnotherSeed) {
    const Window window = {{0, 0}, 32, 16, 16};
    EXPECT_NE(hash_of(Terrain(params()).heights(window).heights),
              hash_of(Terrain({.seed = "other", .method = GetParam()}).heights(window).heights));
}

/// No saved recipe holds a DEM large enough to be breached through its own nodes.
TEST(SameBitsOfALargeDem, AtEachSpacing) {
    const Terrain terrain(test::noisy_survey(test::large_side));
    std::uint64_t hash = 0;
    for (const double spacing : {15, 30, 60}) {
        const Window window = {{2400, 2400}, spacing, 150, 150};
        hash = hash_of(terrain.heights(window).heights, hash);
        hash = hash_of(read_whole(water_raster(terrain, window)), hash);
    }
    EXPECT_EQ(hash, 0xf064f22d949778bd) << std::hex << hash;
}

std::string method_name(const testing::TestParamInfo<TerrainMethod>& info) {
    const char* names[] = {"eroded", "fractal", "classic"};
    return names[info.index];
}

INSTANTIATE_TEST_SUITE_P(, SameBits,
                         testing::Values(TerrainMethod::eroded, TerrainMethod::fractal,
                                         TerrainMethod::classic),
                         method_name);

}  // namespace
}  // namespace tafoni
