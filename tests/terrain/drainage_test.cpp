// Checks, through the public layers alone, that eroded land drains: no dry depressions, level lakes, and
// rivers that run downhill.
#include <tafoni/io/elevation.h>
#include <tafoni/terrain/layers.h>

#include "support/files.h"
#include "support/hollows.h"
#include "terrain/fixtures.h"

#include <gtest/gtest.h>

#include <cmath>

namespace tafoni {
namespace {

using test::large_side;
using test::noisy_survey;

/// Values in the biome map.
constexpr float sea_biome = 0;
constexpr float lake_biome = 1;

/// Counts of samples and river segments, and of the faults among them.
struct DrainageAudit {
    int land = 0;
    int in_depressions = 0;
    int in_lakes = 0;
    /// Pairs of neighbours in one lake at different levels.
    int lake_steps = 0;
    int water_below_ground = 0;
    int river_segments = 0;
    int rising_segments = 0;
};

void audit_lakes(const Grid<float>& biomes, const Grid<float>& water, DrainageAudit& audit) {
    for (int z = 0; z + 1 < water.height(); ++z) {
        for (int x = 1; x + 1 < water.width(); ++x) {
            if (biomes(x, z) != lake_biome) continue;
            ++audit.in_lakes;
            for (const auto& [dx, dz] : {std::pair{1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
                audit.lake_steps +=
                    biomes(x + dx, z + dz) == lake_biome && water(x + dx, z + dz) != water(x, z);
            }
        }
    }
}

/// Only the sea and the window's edge take water away, so lakes and rivers must drain too.
DrainageAudit audit(const Terrain& terrain, const Window& window) {
    const Grid<float> water = read_whole(water_raster(terrain, window));
    const Grid<float> biomes = read_whole(biome_map(terrain, window).indices);
    Grid<float> surface = terrain.heights(window).heights;
    DrainageAudit audit;
    for (std::size_t i = 0; i < surface.size(); ++i) {
        audit.water_below_ground += water.data()[i] < surface.data()[i];
        surface.data()[i] = std::fmax(surface.data()[i], water.data()[i]);
    }
    const Grid<float> levels =
        test::flood_levels(surface.view(), [&](int x, int z) { return biomes(x, z) == sea_biome; });
    for (std::size_t i = 0; i < surface.size(); ++i) {
        audit.land += biomes.data()[i] != sea_biome;
        audit.in_depressions += std::isnan(water.data()[i]) && levels.data()[i] > surface.data()[i];
    }
    audit_lakes(biomes, water, audit);
    for (const Polyline& river : river_lines(terrain, window).lines) {
        for (std::size_t i = 1; i < river.points.size(); ++i, ++audit.river_segments)
            audit.rising_segments += river.points[i].y > river.points[i - 1].y;
    }
    return audit;
}

/// A square window centred near `position`, a whole number of samples from the origin.
Window window_around(const glm::dvec3& position, double spacing, int samples = 220) {
    const glm::dvec2 first =
        glm::dvec2(std::floor(position.x / spacing), std::floor(position.z / spacing)) - samples / 2.0;
    return {first * spacing, spacing, samples, samples};
}

/// Zooms in on a large river near `centre`, where drainage is hardest to keep.
void expect_drained(const Terrain& terrain, glm::dvec3 centre) {
    int river_segments = 0;
    for (int level = terrain.level_for(700); terrain.spacing(level) > 0.7; ++level) {
        const Window window = window_around(centre, terrain.spacing(level));
        const DrainageAudit found = audit(terrain, window);
        EXPECT_LE(found.in_depressions, found.land / 10000) << window.spacing;
        EXPECT_EQ(found.rising_segments + found.lake_steps + found.water_below_ground, 0) << window.spacing;
        river_segments += found.river_segments;

        double largest = 0;
        for (const Polyline& river : river_lines(terrain, window_around(centre, window.spacing, 60)).lines) {
            if (river.attributes[0] <= largest) continue;
            largest = river.attributes[0];
            centre = river.points[river.points.size() / 2];
        }
    }
    EXPECT_GT(river_segments, 300);
}

glm::dvec3 scenic_centre(const Terrain& terrain) {
    const glm::dvec2 origin = terrain.choose_window({}).origin;
    return {origin.x + 16000, 0, origin.y + 16000};
}

class Drainage : public testing::TestWithParam<int> {};

TEST_P(Drainage, HoldsFromTheSeedAlone) {
    const Terrain terrain({.seed = GetParam(), .lakes = GetParam() / 3.0, .strata = GetParam() % 2 * 1.0});
    expect_drained(terrain, scenic_centre(terrain));
}

TEST_P(Drainage, HoldsInADemAndAcrossItsBorder) {
    const Outside outside = GetParam() == 3 ? Outside::sea : Outside::extend;
    const Terrain terrain(
        test::with_dem({.seed = GetParam(), .outside = outside}, test::small_dem(700 + 400 * GetParam())));
    expect_drained(terrain, {0, 0, 4000});
}

INSTANTIATE_TEST_SUITE_P(, Drainage, testing::Range(0, 4));

TEST(Landscapes, Drain) {
    const TerrainParams worlds[] = {
        {.strata = 1, .plateau = 680},
        {.mountains = 1, .plateau = 1300, .glaciers = 1},
        {.relief = 0.06, .mountains = 1, .badlands = 1},
        {.soil = 0.3, .gullies = 3, .crags = 2, .talus = 2, .meanders = 2, .beaches = 3}};
    for (const TerrainParams& params : worlds) {
        const Terrain terrain(params);
        expect_drained(terrain, scenic_centre(terrain));
    }
}

TEST(ARealDem, DrainsAtLevelsCoarserAndFinerThanItsOwn) {
    SKIP_WITHOUT_DATA();
    const Heightfield dem = read_elevation(test::data_file("elevation/white_mountains.tif")).field;
    const Terrain terrain(test::with_dem({.flood_sinks = true}, std::make_shared<Heightfield>(dem)));
    for (const double spacing : {640.0, 160.0, 40.0}) {
        const DrainageAudit found = audit(terrain, window_around({20000, 0, 9000}, spacing, 400));
        EXPECT_LE(found.in_depressions, found.land / 10000) << spacing;
        EXPECT_EQ(found.rising_segments + found.lake_steps + found.water_below_ground, 0) << spacing;
    }
}

TEST(ALargeDem, HasGorgesInPlaceOfFalseLakes) {
    TerrainParams params = noisy_survey(large_side);
    const Terrain terrain(params);
    const Window fine = {{6000, 6000}, 15, 401, 401};
    const DrainageAudit found = audit(terrain, fine);
    EXPECT_LT(found.in_lakes, found.land / 200);
    EXPECT_LE(found.in_depressions, found.land / 10000);
    EXPECT_EQ(found.rising_segments + found.lake_steps + found.water_below_ground, 0);
    EXPECT_EQ(audit(terrain, {{3060, 3060}, 15, 31, 31}).in_lakes, 29 * 30);

    const Grid<float>& nodes = params.elevation.value->heights;
    EXPECT_TRUE(terrain.heights({{0, 0}, 30, large_side, large_side}).heights == nodes);
    const Grid<float> coarse = terrain.heights({{6000, 6000}, 60, 101, 101}).heights;
    const Grid<float> water = read_whole(water_raster(terrain, {{6000, 6000}, 30, 201, 201}));
    const Grid<float> refined = terrain.heights(fine).heights;
    for (int z = 0; z <= 100; ++z) {
        for (int x = 0; x <= 100; ++x) {
            const float node = nodes(200 + 2 * x, 200 + 2 * z);
            ASSERT_EQ(coarse(x, z), node);
            // A river's node ends in its bed, or on its bank.
            const float play = std::isnan(water(2 * x, 2 * z)) ? 0 : 3;
            ASSERT_LE(refined(4 * x, 4 * z), node + play);
            ASSERT_GT(refined(4 * x, 4 * z), node - 5.5F - play);
        }
    }

    params.flood_sinks = true;
    EXPECT_GT(audit(Terrain(params), fine).in_lakes, found.land / 10);
}

TEST(ALargeDem, HasRiversAsWideAsTheirLinesSay) {
    const Terrain terrain(noisy_survey(large_side));
    const Window window = {{600, 600}, 1.875, 801, 801};
    double stated_area = 0;
    for (const Polyline& river : river_lines(terrain, window).lines) {
        for (std::size_t i = 1; i < river.points.size(); ++i)
            stated_area += glm::distance(river.points[i - 1], river.points[i]) * river.attributes[1];
    }
    const Grid<float> water = read_whole(water_raster(terrain, window));
    const auto wet = std::ranges::count_if(water, [](float level) { return !std::isnan(level); });
    EXPECT_GT(stated_area, 1e4);
    EXPECT_GT(static_cast<double>(wet) * window.spacing * window.spacing, 0.8 * stated_area);
    const DrainageAudit found = audit(terrain, window);
    EXPECT_LE(found.in_depressions, found.land / 10000);
    EXPECT_EQ(found.rising_segments + found.lake_steps + found.water_below_ground, 0);
}

TEST(Rivers, AreUnbrokenAtADemsOwnSpacing) {
    for (const int side : {300, large_side}) {
        const Terrain terrain(noisy_survey(side));
        const Window window = {{0, 0}, 30, 300, 300};
        const Grid<float> water = read_whole(water_raster(terrain, window));
        const Grid<float> ground = terrain.heights(window).heights;
        int points = 0;
        int dry_points = 0;
        int buried_points = 0;
        for (const Polyline& river : river_lines(terrain, window).lines) {
            for (const glm::dvec3& point : river.points) {
                const glm::ivec2 node(std::lround(point.x / 30), std::lround(point.z / 30));
                if (std::min(node.x, node.y) < 0 || std::max(node.x, node.y) >= 300) continue;
                ++points;
                dry_points += std::isnan(water(node.x, node.y));
                buried_points += point.y < ground(node.x, node.y);
            }
        }
        EXPECT_GT(points, 300) << side;
        EXPECT_EQ(dry_points, 0) << side;
        EXPECT_EQ(buried_points, 0) << side;
        const DrainageAudit found = audit(terrain, window);
        EXPECT_EQ(found.rising_segments + found.water_below_ground, 0) << side;
    }
}

TEST(Lakes, DoNotRiseAtADemsOwnSpacing) {
    for (const int side : {300, large_side}) {
        const Terrain terrain(noisy_survey(side));
        const Grid<float> fine = read_whole(water_raster(terrain, {{0, 0}, 15, 481, 481}));
        for (const int step : {2, 4}) {
            const Window window = {{0, 0}, 15.0 * step, 480 / step + 1, 480 / step + 1};
            const Grid<float> water = read_whole(water_raster(terrain, window));
            const Grid<float> biomes = read_whole(biome_map(terrain, window).indices);
            int in_lakes = 0;
            int risen = 0;
            for (int z = 0; z < window.height; ++z) {
                for (int x = 0; x < window.width; ++x) {
                    if (biomes(x, z) != lake_biome) continue;
                    ++in_lakes;
                    risen += !(water(x, z) <= fine(step * x, step * z));
                }
            }
            EXPECT_GT(in_lakes, 50) << side << " " << step;
            EXPECT_EQ(risen, 0) << side << " " << step;
        }
    }
}

TEST(TheAudit, SeesTheDepressionsOfFractalLand) {
    const Terrain terrain({.method = TerrainMethod::fractal});
    const DrainageAudit found = audit(terrain, window_around(scenic_centre(terrain), 128));
    EXPECT_GT(found.in_depressions, found.land / 50);
}

TEST(Lakes, CoverLittleOfTheDefaultLand) {
    const DrainageAudit found = audit(Terrain({}), window_around({}, 2048, 400));
    EXPECT_GT(found.in_lakes, 0);
    EXPECT_LT(found.in_lakes, found.land / 20);
}

TEST(Rivers, JoinAndWidenDownstream) {
    const Terrain terrain({});
    const LineSet rivers = river_lines(terrain, window_around(scenic_centre(terrain), 64, 400));
    int confluences = 0;
    for (const Polyline& upper : rivers.lines) {
        for (const Polyline& lower : rivers.lines) {
            if (lower.points.front() != upper.points.back()) continue;
            ++confluences;
            EXPECT_GE(lower.attributes[0], upper.attributes[0]);
            EXPECT_GE(lower.attributes[1], upper.attributes[1]);
        }
    }
    EXPECT_GT(confluences, 10);
}

TEST(Rivers, StayUnbrokenAndAboveTheirBedsOffTheLattice) {
    const Terrain terrain({});
    for (const double spacing : {30.0, 20.0}) {
        const Window window = window_around(scenic_centre(terrain), spacing, 400);
        const Grid<float> water = read_whole(water_raster(terrain, window));
        int points = 0;
        for (const Polyline& line : river_lines(terrain, window).lines)
            points += static_cast<int>(line.points.size());
        int lone = 0;
        for (int i = 0; i < 398 * 398; ++i) {
            const Grid<float> near(water.view().part(i % 398, i / 398, 3, 3));
            lone += !std::isnan(near(1, 1)) &&
                    std::ranges::count_if(near, [](float level) { return std::isnan(level); }) == 8;
        }
        EXPECT_LT(lone, points / 100) << spacing;
        EXPECT_EQ(audit(terrain, window).water_below_ground, 0);
    }
}

TEST(Rivers, AreAsWideCloseUpAsTheirLinesSay) {
    const Terrain terrain({});
    const LineSet rivers = river_lines(terrain, window_around(scenic_centre(terrain), 64, 400));
    const Polyline& largest = *std::ranges::max_element(rivers.lines, {}, [](const Polyline& line) {
        return line.points.size() > 12 ? line.attributes[0] : 0;
    });
    // Spacings that are on the lattice, resampled, and finer than any drained level.
    for (const double spacing : {1.0, 1.5, 0.5}) {
        const Window window = window_around(largest.points[largest.points.size() / 2], spacing,
                                            static_cast<int>(240 / spacing));
        double expected = 0;
        for (const Polyline& line : river_lines(terrain, window).lines) {
            for (std::size_t i = 1; i < line.points.size(); ++i) {
                expected += line.attributes[1] * std::hypot(line.points[i].x - line.points[i - 1].x,
                                                            line.points[i].z - line.points[i - 1].z);
            }
        }
        const auto wet = std::ranges::count_if(read_whole(water_raster(terrain, window)),
                                               [](float level) { return !std::isnan(level); });
        EXPECT_NEAR(wet * spacing * spacing / expected, 1, 0.3) << spacing;
    }
}

}  // namespace
}  // namespace tafoni
