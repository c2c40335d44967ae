// Midpoint displacement: the interpolation, statistics and DEM blending of `classic` and `fractal` terrain.
#include "terrain/fixtures.h"

#include "asset/padded_grid.h"
#include "relief/refine.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

using test::rms_curvature;
using test::small_dem;
using test::with_dem;

constexpr TerrainMethod fractal = TerrainMethod::fractal;
constexpr TerrainMethod classic = TerrainMethod::classic;

/// One refinement step of `region`, from a parent level whose nodes are given by `height(x, z)`.
template <class Function>
Grid<float> refine_function(const relief::Amplitude& amplitude, const Region& region, Function height) {
    const Region above = relief::parent_region(region);
    PaddedGrid<float> parent(above.width, above.height);
    for (int z = 0; z < above.height; ++z) {
        for (int x = 0; x < above.width; ++x)
            parent.view()(x, z) = height(2.0 * (above.x + x), 2.0 * (above.z + z));
    }
    Grid<float> child(region.width, region.height);
    relief::refine({relief::Interpolation::four_point, amplitude, Random(1)}, parent.view(), region,
                   child.view());
    return child;
}

TEST(Refine, ReproducesACubic) {
    const auto cubic = [](double x, double z) { return x * x * x - 2 * x * z * z + 5 * z; };
    const Grid<float> child = refine_function({}, {-21, -4, 45, 9}, cubic);
    for (int z = 0; z < 9; ++z) {
        for (int x = 0; x < 45; ++x) ASSERT_EQ(child(x, z), cubic(x - 21, z - 4));
    }
}

TEST(Refine, OffsetsAreUniformAndUncorrelated) {
    Grid<float> offsets =
        refine_function({.baseline = 1}, {0, 0, 1400, 200}, [](double, double z) { return z; });
    for (int z = 0; z < offsets.height(); ++z) {
        for (float& offset : offsets.row(z)) offset -= static_cast<float>(z);
    }
    const auto covariance = [&](int dx, int dz) {
        double sum = 0;
        for (int z = 2; z < 198; ++z) {
            for (int x = 2; x < 1398; ++x) sum += offsets(x, z) * offsets(x + dx, z + dz);
        }
        return sum / (196 * 1396);
    };
    EXPECT_NEAR(covariance(0, 0), 0.75 / 3, 0.003);  // Three nodes in four are new.
    for (const auto& [dx, dz] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {2, 0}, {0, 2}, {2, 2}}) {
        EXPECT_NEAR(covariance(dx, dz), 0, 0.003) << dx << "," << dz;
    }
}

TEST(Displacement, EachLevelKeepsTheNodesOfTheOneAbove) {
    for (const Outside outside : {Outside::extend, Outside::sea}) {
        const Terrain terrain(with_dem({.method = fractal, .outside = outside}, small_dem()));
        for (int level = 0; level < terrain.finest_level(); ++level) {
            const double step = terrain.spacing(level);
            const Grid<float> coarse = terrain.heights({glm::dvec2(-8 * step), step, 24, 24}).heights;
            const Grid<float> fine = terrain.heights({glm::dvec2(-8 * step), step / 2, 47, 47}).heights;
            for (int i = 0; i < 24 * 24; ++i)
                ASSERT_EQ(coarse(i % 24, i / 24), fine(i % 24 * 2, i / 24 * 2)) << level;
        }
    }
}

TEST(Displacement, DemNodesComeBackExactly) {
    const auto dem = small_dem(89.994);
    for (const TerrainMethod method : {fractal, classic}) {
        for (const int factor : {1, 8, 3}) {
            const Terrain terrain(with_dem({.method = method, .outside = Outside::sea}, dem));
            const Grid<float> fine =
                terrain.heights(terrain.choose_window({.spacing = 89.994 / factor})).heights;
            ASSERT_EQ(fine.width(), 8 * factor + 1);
            for (int i = 0; i < 63; ++i)
                ASSERT_EQ(fine(i % 9 * factor, i / 9 * factor), dem->heights(i % 9, i / 9));
        }
    }
}

/// The ratio of the curvature on the DEM's grid lines to the curvature midway between them.
double crease_ratio(TerrainMethod method) {
    const Terrain terrain(with_dem({.method = method, .roughness = 0.5}, small_dem()));
    const Grid<float> heights = terrain.heights({{0, 0}, 62.5, 129, 97}).heights;
    return rms_curvature(heights, 16, 16) / rms_curvature(heights, 8, 16);
}

TEST(Displacement, FractalHasNoCreasesWhereClassicHas) {
    EXPECT_LT(crease_ratio(fractal), 1.3);
    EXPECT_GT(crease_ratio(classic), 2);
}

TEST(Displacement, GroundIsAsRoughFarOutAsAtTheOrigin) {
    const Terrain terrain({.method = fractal});
    const auto median_curvature = [&](double start) {
        std::vector<double> curvatures(301);
        for (int i = 0; i < 301; ++i) {
            curvatures[i] =
                rms_curvature(terrain.heights({{start + i * 1e5, start}, 0.03125, 24, 8}).heights);
        }
        std::nth_element(curvatures.begin(), curvatures.begin() + 150, curvatures.end());
        return curvatures[150];
    };
    const double at_origin = median_curvature(0);
    EXPECT_GT(at_origin, 1e-4);
    EXPECT_NEAR(median_curvature(1e12) / at_origin, 1, 0.2);
    EXPECT_NEAR(median_curvature(-1e12) / at_origin, 1, 0.2);
}

TEST(Displacement, NoBorderShowsAroundTheDem) {
    // Rugged land from one seed stands in for a DEM in a terrain with another seed.
    const Terrain source({.seed = 5, .method = fractal});
    const auto dem = std::make_shared<Heightfield>(source.heights(source.choose_window({{{200, 400}}, 128})));
    for (const Outside outside : {Outside::extend, Outside::sea}) {
        const Terrain terrain(with_dem({.method = fractal, .outside = outside}, dem));
        for (const int border : {0, 199}) {
            const Grid<float> across = terrain.heights({{(border - 12) * 128, 0}, 128, 25, 400}).heights;
            const double inside = rms_curvature(Grid<float>(across.view().part(border ? 0 : 13, 0, 12, 400)));
            for (int column = 9; column <= 15; ++column) {
                EXPECT_NEAR(rms_curvature(across, column, 99) / inside, 1, 1) << border << " " << column;
            }
        }
    }
}

TEST(Displacement, OutsideSeaLeavesNoOtherLand) {
    const Terrain terrain(
        with_dem({.method = fractal, .outside = Outside::sea, .sea_level = 50}, small_dem()));
    const Grid<float> far = terrain.heights({{40000, -50000}, 500, 400, 400}).heights;
    EXPECT_LT(*std::max_element(far.begin(), far.end()), 50);
}

TEST(Displacement, ExtremeParametersGiveFiniteHeights) {
    for (const TerrainMethod method : {fractal, classic}) {
        const Terrain terrain({.method = method, .relief = 3, .roughness = 3});
        for (const double spacing : {0.005, 7.0, 1e5}) {
            const Grid<float> heights = terrain.heights({{-1e13, 1e13}, spacing, 40, 40}).heights;
            EXPECT_TRUE(
                std::all_of(heights.begin(), heights.end(), [](float h) { return std::abs(h) < 1e5; }));
        }
    }
}

TEST(Fractal, ADemsFlatSeaStaysFlat) {
    const auto sea = std::make_shared<Heightfield>(Heightfield{Grid<float>(12, 12, 0), {.spacing = 64}});
    const Terrain terrain(test::with_dem({.method = TerrainMethod::fractal}, sea));
    EXPECT_TRUE(terrain.heights({{256, 256}, 4, 40, 40}).heights == Grid<float>(40, 40, 0));
}

}  // namespace
}  // namespace tafoni
