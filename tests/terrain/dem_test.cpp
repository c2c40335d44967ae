// How the `eroded` method refines a DEM: exact nodes, realistic slopes, and preserved lakes.
#include <tafoni/io/elevation.h>
#include <tafoni/terrain/layers.h>

#include "support/files.h"
#include "terrain/fixtures.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

namespace tafoni {
namespace {

Terrain eroded_from_dem(Grid<float> heights, double cell) {
    return Terrain(test::with_dem(
        {}, std::make_shared<Heightfield>(Heightfield{std::move(heights), {.spacing = cell}})));
}

/// Keeps every `factor`th node along both axes.
Grid<float> thinned(const Grid<float>& heights, int factor) {
    Grid<float> thin((heights.width() - 1) / factor + 1, (heights.height() - 1) / factor + 1);
    for (int z = 0; z < thin.height(); ++z) {
        for (int x = 0; x < thin.width(); ++x) thin(x, z) = heights(x * factor, z * factor);
    }
    return thin;
}

/// Refines the rows by a natural cubic spline, and returns them as columns.
Grid<float> spline_rows(const Grid<float>& grid, int factor) {
    const int last = grid.width() - 1;
    Grid<float> transposed(grid.height(), last * factor + 1);
    for (int z = 0; z < grid.height(); ++z) {
        std::vector<double> second_derivatives(last + 1);
        for (int sweep = 0; sweep < 20 * (last - 1); ++sweep) {
            const int x = 1 + sweep % (last - 1);
            second_derivatives[x] = (6.0 * (grid(x - 1, z) - 2.0 * grid(x, z) + grid(x + 1, z)) -
                                     second_derivatives[x - 1] - second_derivatives[x + 1]) /
                                    4;
        }
        for (int i = 0; i < transposed.height(); ++i) {
            const int x = std::min(i / factor, last - 1);
            const double t = static_cast<double>(i) / factor - x;
            const double u = 1 - t;
            transposed(z, i) = static_cast<float>(
                u * grid(x, z) + t * grid(x + 1, z) +
                ((u * u * u - u) * second_derivatives[x] + (t * t * t - t) * second_derivatives[x + 1]) / 6);
        }
    }
    return transposed;
}

/// How closely a refined DEM matches the original.
struct DemMatch {
    /// The mean distance between the sorted slopes, in degrees: their Wasserstein distance.
    double slope_distance = 0;
    double rms_error = 0;
};

DemMatch compare_dems(const Grid<float>& result, const Grid<float>& truth, double cell) {
    const int border = std::min(result.width(), result.height()) > 100 ? 16 : 4;
    std::vector<double> slopes[2];
    double squares = 0;
    for (int z = border; z < result.height() - border; ++z) {
        for (int x = border; x < result.width() - border; ++x) {
            squares += std::pow(result(x, z) - truth(x, z), 2);
            for (const Grid<float>* grid : {&result, &truth}) {
                const Grid<float>& h = *grid;
                slopes[grid == &truth].push_back(
                    std::atan(std::hypot(h(x + 1, z) - h(x - 1, z), h(x, z + 1) - h(x, z - 1)) / (2 * cell)));
            }
        }
    }
    for (auto& list : slopes) std::sort(list.begin(), list.end());
    double distance = 0;
    for (std::size_t i = 0; i < slopes[0].size(); ++i) distance += std::abs(slopes[0][i] - slopes[1][i]);
    const auto count = static_cast<double>(slopes[0].size());
    return {distance / count * 180 / std::numbers::pi, std::sqrt(squares / count)};
}

/// A real DEM, which the test thins by `factor` and then refines back to its own resolution.
struct Thinning {
    const char* file;
    int factor;
    double max_slope_distance = 0.7;
};

class ThinnedDem : public testing::TestWithParam<Thinning> {};

TEST_P(ThinnedDem, RefinedBackKeepsItsNodesAndHasItsSlopes) {
    SKIP_WITHOUT_DATA();
    const auto [file, factor, max_slope_distance] = GetParam();
    const Heightfield truth = read_elevation(test::data_file(std::string("elevation/") + file)).field;
    const double cell = truth.place.spacing;
    const Grid<float> thin = thinned(truth.heights, factor);
    const Grid<float> spline = spline_rows(spline_rows(thin, factor), factor);
    const Grid<float> result =
        eroded_from_dem(thin, cell * factor).heights({{0, 0}, cell, spline.width(), spline.height()}).heights;

    const DemMatch ours = compare_dems(result, truth.heights, cell);
    const DemMatch splines = compare_dems(spline, truth.heights, cell);
    std::printf("W %.2f, the spline's %.2f; RMS error %.2f of the spline's\n", ours.slope_distance,
                splines.slope_distance, ours.rms_error / splines.rms_error);
    EXPECT_TRUE(thinned(result, factor) == thin);
    EXPECT_LE(ours.slope_distance, max_slope_distance);
    EXPECT_LE(ours.rms_error, 1.25 * splines.rms_error);
    // A control, to show that the measure can fail: a spline's slopes are too gentle.
    EXPECT_TRUE(factor < 8 || splines.slope_distance > 1);
}

// Olinda lies on a plain, and its slopes are mostly radar noise.
INSTANTIATE_TEST_SUITE_P(, ThinnedDem,
                         testing::Values(Thinning{"white_mountains.tif", 8},
                                         Thinning{"white_mountains.tif", 16},
                                         Thinning{"white_mountains.tif", 4},
                                         Thinning{"white_mountains.tif", 2}, Thinning{"N44W072.hgt", 8},
                                         Thinning{"colorado_srtm_degrees.asc", 4},
                                         Thinning{"colorado_srtm_degrees.asc", 8}, Thinning{"volcano.csv", 4},
                                         Thinning{"hugo_site.asc", 4}, Thinning{"west_bijou_gully.asc", 4},
                                         Thinning{"olinda_dem_utm25s.tif", 4, 0.9}));

/// Smooth hills, with white noise of this amplitude added to the eastern half.
Grid<float> rolling_hills(int side, double roughness_in_east) {
    Grid<float> heights(side, side);
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            const double rough = 2 * x < side ? 0 : roughness_in_east * Random(3).uniform(x, z);
            heights(x, z) = static_cast<float>(900 + 25 * z + 60 * std::sin(x * 0.3) + rough);
        }
    }
    return heights;
}

TEST(Dem, NodesAreExactAtEveryLevelAndInEveryOutside) {
    const Grid<float> nodes = test::small_dem()->heights;
    for (const Outside outside : {Outside::extend, Outside::sea}) {
        const Terrain terrain(test::with_dem({.outside = outside}, test::small_dem()));
        EXPECT_TRUE(terrain.heights({{0, 0}, 2000, 5, 4}).heights == thinned(nodes, 2));
        for (const int factor : {1, 2, 4, 32}) {
            EXPECT_TRUE(
                thinned(terrain.heights({{0, 0}, 1000.0 / factor, 8 * factor + 1, 6 * factor + 1}).heights,
                        factor) == nodes)
                << factor;
        }
        for (const double spacing : {1000.0 / 1024, 0.01})
            EXPECT_EQ(terrain.sample({3000, 0, 2000}, spacing).height, nodes(3, 2));
    }
}

TEST(Dem, NodesAreNoMoreCurvedThanTheGroundBetween) {
    const Terrain terrain = eroded_from_dem(rolling_hills(25, 50), 200);
    for (const int factor : {8, 16}) {
        const Grid<float> h =
            terrain.heights({{0, 0}, 200.0 / factor, 24 * factor + 1, 24 * factor + 1}).heights;
        double sums[2] = {};
        double squares[2] = {};
        double counts[2] = {};
        for (int z = 2; z + 2 < h.height(); ++z) {
            for (int x = 2; x + 2 < h.width(); ++x) {
                const double curvature =
                    h(x, z) - (h(x - 2, z) + h(x + 2, z) + h(x, z - 2) + h(x, z + 2)) / 4;
                const int is_node = x % factor == 0 && z % factor == 0;
                sums[is_node] += curvature;
                squares[is_node] += curvature * curvature;
                ++counts[is_node];
            }
        }
        const double rms_between = std::sqrt(squares[0] / counts[0]);
        EXPECT_LT(std::sqrt(squares[1] / counts[1]), 1.25 * rms_between) << factor;
        EXPECT_LT(std::abs(sums[1] / counts[1]), 0.25 * rms_between) << factor;
    }
}

TEST(Dem, ARecordedLakeIsWaterAndAFlatPlainIsNot) {
    const auto wet_fraction = [](const Terrain& terrain) {
        const Grid<float> biomes = read_whole(biome_map(terrain, {{700, 700}, 12.5, 49, 49}).indices);
        return static_cast<double>(std::ranges::count(biomes, 1)) / static_cast<double>(biomes.size());
    };
    Grid<float> basin(21, 21);
    for (int z = 0; z < 21; ++z) {
        for (int x = 0; x < 21; ++x)
            basin(x, z) = static_cast<float>(
                x == 10 && z > 15 ? 300 - z : 300 + 9 * std::max(std::hypot(x - 10, z - 10) - 6, 0.0));
    }
    EXPECT_EQ(wet_fraction(eroded_from_dem(basin, 100)), 1);
    for (int seed = 1; seed < 5; ++seed) {
        const auto plain =
            std::make_shared<Heightfield>(Heightfield{Grid<float>(9, 9, 100), {.spacing = 250}});
        EXPECT_EQ(wet_fraction(Terrain(test::with_dem({.seed = seed}, plain))), 0) << seed;
    }
}

TEST(Dem, AHollowThatFinerGroundDrainsIsDry) {
    // A slope with as much noise as a survey from orbit has.
    Grid<float> heights(33, 33);
    for (int z = 0; z < 33; ++z) {
        for (int x = 0; x < 33; ++x)
            heights(x, z) = static_cast<float>(900 - x + 8 * Random(1).uniform(x, z));
    }
    TerrainParams params = eroded_from_dem(std::move(heights), 90).params();
    params.rainfall = 100;  // So that it has no rivers.
    const auto false_water = [&] {
        const Terrain terrain(params);
        const Grid<float> own = read_whole(water_raster(terrain, {{0, 0}, 90, 33, 33}), {});
        const Grid<float> finer = read_whole(water_raster(terrain, {{0, 0}, 45, 65, 65}), {});
        int count = 0;
        for (int z = 0; z < 33; ++z) {
            for (int x = 0; x < 33; ++x)
                count += !std::isnan(own(x, z)) && std::isnan(finer(2 * x, 2 * z)) ? 1 : 0;
        }
        return count;
    };
    EXPECT_EQ(false_water(), 0);
    params.flood_sinks = true;
    EXPECT_GT(false_water(), 20);
}

TEST(Dem, DetailFollowsItsLocalRoughness) {
    const Terrain terrain = eroded_from_dem(rolling_hills(41, 25), 200);
    const auto curvature_at = [&](double x) {
        return test::rms_curvature(terrain.heights({{x, 1000}, 25, 100, 200}).heights);
    };
    EXPECT_GT(curvature_at(5000), 2 * curvature_at(500));
}

}  // namespace
}  // namespace tafoni
