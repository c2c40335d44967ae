// The landforms below about 40 m, and the landscapes of plateaus, ice and sand, measured through the public
// layers.
#include <tafoni/terrain/layers.h>

#include "terrain/fixtures.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni {
namespace {

constexpr float rock_biome = 12;

const TerrainParams alpine = {.mountains = 0.62};

Window scenic_window(const TerrainParams& params, double spacing, int samples = 384) {
    return Terrain(params).choose_window({.samples = {{samples}}, .spacing = spacing});
}

TerrainParams with(TerrainParams params, double TerrainParams::*control, double value) {
    params.*control = value;
    return params;
}

/// Calls `visit(x, z)` for the samples that are at least `border` from the grid's edge.
void for_each_inner(const Grid<float>& grid, int border, const auto& visit) {
    for (int z = border; z < grid.height() - border; ++z) {
        for (int x = border; x < grid.width() - border; ++x) visit(x, z);
    }
}

std::vector<double> measured(const Grid<float>& grid, int border, const auto& measure) {
    std::vector<double> values;
    for_each_inner(grid, border, [&](int x, int z) { values.push_back(measure(x, z)); });
    return values;
}

double quantile(std::vector<double> values, double fraction) {
    const auto nth =
        values.begin() + static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

double slope_at(const Grid<float>& h, int x, int z, double spacing) {
    return std::hypot(h(x + 1, z) - h(x - 1, z), h(x, z + 1) - h(x, z - 1)) / (2 * spacing);
}

std::vector<double> slopes_of(const Heightfield& field) {
    return measured(field.heights, 1,
                    [&](int x, int z) { return slope_at(field.heights, x, z, field.place.spacing); });
}

/// The median change of slope from cell to cell, over that from four cells to the next four. Noise gives
/// about 1.
double grain_of(const Grid<float>& h) {
    const auto bending = [&](int lag) {
        return quantile(measured(h, lag,
                                 [&](int x, int z) {
                                     return std::abs(h(x - lag, z) + h(x + lag, z) + h(x, z - lag) +
                                                     h(x, z + lag) - 4 * h(x, z)) /
                                            static_cast<float>(lag);
                                 }),
                        0.5);
    };
    return bending(1) / bending(4);
}

/// The bending along contours over that along fall lines. Noise gives 1, and gullies more.
double gullying_of(const Grid<float>& h) {
    double along_contours = 0;
    double along_fall_lines = 0;
    for_each_inner(h, 6, [&](int x, int z) {
        const double east = h(x + 6, z) - h(x - 6, z);
        const double south = h(x, z + 6) - h(x, z - 6);
        const double bend_x = std::abs(h(x - 1, z) + h(x + 1, z) - 2 * h(x, z));
        const double bend_z = std::abs(h(x, z - 1) + h(x, z + 1) - 2 * h(x, z));
        if (std::abs(east) < 3 * std::abs(south) && std::abs(south) < 3 * std::abs(east)) return;
        const bool falls_east = std::abs(east) > std::abs(south);
        along_contours += falls_east ? bend_z : bend_x;
        along_fall_lines += falls_east ? bend_x : bend_z;
    });
    return along_contours / along_fall_lines;
}

Grid<float> biomes_of(const TerrainParams& params, const Window& window) {
    return read_whole(biome_map(Terrain(params), window).indices);
}

TEST(Landforms, SoilSmoothsHillsides) {
    const Window window = scenic_window(alpine, 4);
    EXPECT_LT(grain_of(Terrain(alpine).heights(window).heights), 0.78);
    EXPECT_GT(grain_of(Terrain(test::unsculpted(alpine)).heights(window).heights), 0.9);
}

TEST(Landforms, GulliesRunDownhill) {
    const Window window = scenic_window(alpine, 4);
    const auto gullying = [&](double gullies) {
        return gullying_of(
            Terrain(with(with(alpine, &TerrainParams::crags, 0), &TerrainParams::gullies, gullies))
                .heights(window)
                .heights);
    };
    EXPECT_GT(gullying(1), 1.25 * gullying(0));
    EXPECT_GT(gullying(3), gullying(1));
}

TEST(Landforms, RockShowsInCragsAndNotInFlecks) {
    const Window window = scenic_window(alpine, 1);
    // The length of the rock's outline for each sample of it.
    const auto raggedness = [&](const TerrainParams& params) {
        const Grid<float> biomes = biomes_of(params, window);
        const std::vector<double> edges = measured(biomes, 1, [&](int x, int z) {
            return (biomes(x, z) == rock_biome) != (biomes(x + 1, z) == rock_biome);
        });
        return static_cast<double>(std::ranges::count(edges, 1)) /
               static_cast<double>(std::ranges::count(biomes, rock_biome));
    };
    EXPECT_LT(raggedness(alpine), raggedness(test::unsculpted(alpine)) / 2);
}

TEST(Landforms, CragsMakeCliffs) {
    const Window window = scenic_window(alpine, 1);
    const auto steepest = [&](double crags) {
        return quantile(slopes_of(Terrain(with(alpine, &TerrainParams::crags, crags)).heights(window)),
                        0.995);
    };
    EXPECT_GT(steepest(1), 1.2 * steepest(0));
}

TEST(Landforms, TalusAddsGround) {
    const Window window = scenic_window(alpine, 4);
    const Grid<float> laid = Terrain(alpine).heights(window).heights;
    const Grid<float> bare = Terrain(with(alpine, &TerrainParams::talus, 0)).heights(window).heights;
    const std::vector<double> gains =
        measured(laid, 0, [&](int x, int z) { return laid(x, z) - bare(x, z); });
    EXPECT_GT(quantile(gains, 0.95), 3);
    EXPECT_GT(quantile(gains, 0.95), -1.5 * quantile(gains, 0.05));
}

TEST(Landforms, StrataShapeADemAndKeepItsNodes) {
    const TerrainParams params = test::with_dem({}, test::small_dem(256));
    const Window window = {{0, 0}, 4, 449, 385};
    const Grid<float> layered = Terrain(with(params, &TerrainParams::strata, 1)).heights(window).heights;
    EXPECT_FALSE(layered == Terrain(params).heights(window).heights);
    const Grid<float>& dem = params.elevation.value->heights;
    for (int z = 0; z < dem.height(); ++z) {
        for (int x = 0; x + 1 < dem.width(); ++x) EXPECT_EQ(layered(64 * x, 64 * z), dem(x, z));
    }
}

TEST(Landforms, RiversMeanderOnPlains) {
    const TerrainParams lowland = {.relief = 0.3, .mountains = 0, .lakes = 0};
    const Window window = scenic_window(lowland, 8, 1024);
    const auto sinuosity = [&](double meanders) {
        const Terrain plain(with(lowland, &TerrainParams::meanders, meanders));
        double length = 0;
        double chords = 0;
        for (const Polyline& river : river_lines(plain, window).lines) {
            constexpr std::size_t stride = 30;
            for (std::size_t i = 1; i < river.points.size() / stride * stride; ++i) {
                const auto from = [&](std::size_t other) {
                    return std::hypot(river.points[i].x - river.points[other].x,
                                      river.points[i].z - river.points[other].z);
                };
                length += from(i - 1);
                if (i % stride == stride - 1) chords += from(i < stride ? 0 : i - stride);
            }
        }
        return length / chords;
    };
    EXPECT_GT(sinuosity(1), sinuosity(0) + 0.1);
}

TEST(Landforms, GentleShoresGetBeachesWithBluffsBehind) {
    const TerrainParams coast = {.seed = 77, .relief = 0.3, .mountains = 1, .lakes = 0};
    const Window window = scenic_window(coast, 4, 640);
    const Grid<float> planed = Terrain(coast).heights(window).heights;
    const Grid<float> unplaned = Terrain(with(coast, &TerrainParams::beaches, 0)).heights(window).heights;
    std::vector<double> at_the_shore;
    std::vector<double> behind;
    for_each_inner(planed, 1, [&](int x, int z) {
        const double slope = slope_at(unplaned, x, z, window.spacing);
        const double inland = unplaned(x, z) / slope;
        if (slope < 0.15 || slope > 0.3 || inland < 2 || inland > 45) return;
        (inland < 15 ? at_the_shore : behind).push_back(slope_at(planed, x, z, window.spacing));
    });
    ASSERT_GT(at_the_shore.size(), 100);
    EXPECT_LT(quantile(at_the_shore, 0.5), 0.13);
    EXPECT_GT(quantile(behind, 0.8), 0.35);
}

TEST(Landscapes, APlateauIsLevelBetweenDeepCanyons) {
    const TerrainParams params = {.lakes = 0, .plateau = 700};
    const Heightfield land = Terrain(params).heights(scenic_window(params, 128, 256));
    const std::vector<double> heights(land.heights.begin(), land.heights.end());
    EXPECT_GT(quantile(heights, 0.7), 600);
    EXPECT_LT(quantile(heights, 0.02), 200);
    EXPECT_LT(quantile(slopes_of(land), 0.25), 0.08);
    EXPECT_GT(quantile(slopes_of(land), 0.97), 0.4);
}

TEST(Landscapes, GlaciersFloodTheCanyons) {
    const TerrainParams params = {.lakes = 0, .plateau = 1300, .glaciers = 1};
    const Window window = scenic_window(params, 128, 256);
    const auto sea = [&](double glaciers) {
        return std::ranges::count(biomes_of(with(params, &TerrainParams::glaciers, glaciers), window), 0);
    };
    EXPECT_GT(sea(1), sea(0) + 256 * 256 / 50);
}

TEST(Landscapes, BadlandsAreSteepThoughLow) {
    const TerrainParams params = {.relief = 0.06, .mountains = 1, .badlands = 1};
    const Window window = scenic_window(params, 4);
    const auto slope = [&](double badlands) {
        return quantile(slopes_of(Terrain(with(params, &TerrainParams::badlands, badlands)).heights(window)),
                        0.6);
    };
    EXPECT_GT(slope(1), 2 * slope(0));
}

TEST(Landscapes, SlipFacesLieDownwindAtTheAngleOfRepose) {
    const TerrainParams desert = {.relief = 0.12, .mountains = 0, .lakes = 0, .rainfall = 15, .dunes = 1};
    const Window window = scenic_window(desert, 2, 512);
    for (const auto& [wind, east, south] : {std::tuple(270.0, 1, 0), {90.0, -1, 0}, {0.0, 0, 1}}) {
        const Grid<float> h =
            Terrain(with(desert, &TerrainParams::wind_direction, wind)).heights(window).heights;
        const std::vector<double> falls = measured(
            h, 1, [&, dx = east, dz = south](int x, int z) { return (h(x, z) - h(x + dx, z + dz)) / 2; });
        EXPECT_NEAR(quantile(falls, 0.95), 0.58, 0.1) << wind;
        EXPECT_GT(quantile(falls, 0.05), -0.45) << wind;
    }
}

TEST(Landscapes, WindowsJoinToTheBit) {
    const TerrainParams worlds[] = {
        {.strata = 1, .plateau = 680},
        {.mountains = 1, .plateau = 1300, .glaciers = 1},
        {.relief = 0.06, .mountains = 1, .badlands = 1},
        {.relief = 0.12, .rainfall = 15, .dunes = 2},
        {.soil = 0.3, .gullies = 3, .crags = 2, .talus = 2, .meanders = 2, .beaches = 3}};
    for (const TerrainParams& params : worlds) {
        const Terrain uncached(params, 0);
        for (const double spacing : {0.25, 2.0, 16.0, 256.0}) {
            const Window window = scenic_window(params, spacing, 200);
            const Grid<float> whole = Terrain(params).heights(window).heights;
            const Window part = {window.origin + glm::dvec2(77, 91) * spacing, spacing, 61, 40};
            EXPECT_TRUE(uncached.heights(part).heights == Grid<float>(whole.view().part(77, 91, 61, 40)))
                << spacing;
        }
    }
}

}  // namespace
}  // namespace tafoni
