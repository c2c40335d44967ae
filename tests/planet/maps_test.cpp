// A planet's raster layers: the ocean's fraction, seams, the positions of pixels, climate and craters.
#include "planet/worlds.h"

#include <glm/geometric.hpp>

#include <set>

namespace tafoni {
namespace {

using test::pi;

/// The summed absolute difference between a column and the next.
double column_difference(const Grid<float>& map, int column) {
    double sum = 0;
    for (int row = 0; row < map.height(); ++row)
        sum += std::abs(map((column + 1) % map.width(), row) - map(column, row));
    return sum;
}

/// The difference across the date line, relative to those beside it. About 1 if there is no seam.
double date_line_contrast(const Grid<float>& map) {
    return 2 * column_difference(map, map.width() - 1) /
           (column_difference(map, 0) + column_difference(map, map.width() - 2));
}

/// The roughness of `height` on the icosahedron's edges, relative to that of the ground just beside them.
double edge_contrast(const std::function<double(const glm::dvec3&)>& height, double pitch) {
    std::vector<glm::dvec3> corners = {{0, 1, 0}, {0, -1, 0}};
    for (int k = 0; k < 10; ++k)
        corners.push_back(test::towards((k % 2 == 0 ? 1 : -1) * std::atan(0.5) * 180 / pi, 36.0 * k));
    std::array<double, 2> sums = {0, 0};
    for (int pair = 0; pair < 144; ++pair) {
        const glm::dvec3& from = corners[pair / 12];
        const glm::dvec3& to = corners[pair % 12];
        if (pair / 12 >= pair % 12 || glm::dot(from, to) < 0.4) continue;
        const glm::dvec3 across = glm::normalize(glm::cross(from, to)) * pitch;
        for (int step = 0; step < 120; ++step) {
            const glm::dvec3 on =
                glm::normalize(glm::normalize(from + to) + (to - from) * (pitch * (step - 60) * 0.93));
            const auto bend = [&](double off) {
                return std::sqrt(std::abs(height(on + across * (off - 1)) + height(on + across * (off + 1)) -
                                          2 * height(on + across * off)));
            };
            sums[0] += bend(0);
            sums[1] += (bend(-5.2) + bend(5.2)) / 2;
        }
    }
    return sums[0] / sums[1];
}

class PlanetMaps : public testing::TestWithParam<PlanetMethod> {};

TEST_P(PlanetMaps, HaveTheOceanThatWasAskedFor) {
    int seed = 0;
    for (const double ocean : {0.1, 0.68, 0.9}) {
        const Planet planet({.seed = ++seed, .method = GetParam(), .ocean = ocean, .islands = ocean});
        const Projection map = equirectangular(seed == 2 ? 1536 : 512);
        EXPECT_NEAR(test::fraction_below_zero(read_whole(height_raster(planet, map))), ocean, 0.01);
        EXPECT_NEAR(test::fraction_below_zero(read_whole(koppen_map(planet, map).indices)), ocean, 0.01);
    }
}

TEST_P(PlanetMaps, ShowNeitherTheDateLineNorThePoles) {
    const Planet planet({.seed = 4, .method = GetParam(), .ocean = 0.3});
    const Projection map = equirectangular(720);
    for (const auto& source :
         {height_raster(planet, map), temperature_raster(planet, map), rainfall_raster(planet, map)}) {
        Grid<float> values = read_whole(source);
        EXPECT_NEAR(date_line_contrast(values), 1, 0.25);
        const auto spread = [&](int row) {
            return std::ranges::max(values.row(row)) - std::ranges::min(values.row(row));
        };
        EXPECT_LT(spread(0), 0.6 * spread(6));
        EXPECT_LT(spread(359), 0.6 * spread(353));
        for (int row = 0; row < values.height(); ++row)
            std::reverse(values.row(row).begin() + 400, values.row(row).end());
        EXPECT_GT(date_line_contrast(values), 2) << "the check must see a seam";
    }
}

INSTANTIATE_TEST_SUITE_P(, PlanetMaps, test::every_planet_method(), test::planet_method_name);

TEST(PlanetMap, DoesNotShowTheIcosahedron) {
    for (const PlanetMethod method : {PlanetMethod::eroded, PlanetMethod::fractal}) {
        const Planet planet({.method = method, .ocean = 0}, std::size_t{1} << 30);
        const double spacing = planet.spacing(2);
        const double pitch = spacing / planet.params().radius;
        const auto height = [&](const glm::dvec3& direction) {
            return planet.sample(direction, spacing).height;
        };
        EXPECT_NEAR(edge_contrast(height, pitch), 1, 0.1);
    }
    const Planet classic({.method = PlanetMethod::classic, .roughness = 0});
    const auto creased = [&](const glm::dvec3& direction) { return classic.sample(direction, 1000).height; };
    EXPECT_GT(edge_contrast(creased, 1e-4), 1.3) << "the check must see the triangles of `classic`";
}

TEST(PlanetMap, PixelsLieWhereTheyShould) {
    const Planet planet({.method = PlanetMethod::fractal});
    const Grid<float> map = read_whole(height_raster(planet, equirectangular(360)));
    const Grid<float> cube = read_whole(height_raster(planet, cube_faces(90)));
    const double spacing = planet.spacing(0);
    for (int i = 0; i < 90; i += 7) {
        EXPECT_NEAR(map(4 * i, 2 * i),
                    planet.sample(test::towards(89.5 - 2 * i, 4 * i - 179.5), spacing).height, 0.05);
        const double s = (i + 0.5) / 45 - 1;
        const double t = 20.5 / 45 - 1;
        const std::array<glm::dvec3, 6> faces = {
            {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
        for (int face = 0; face < 6; ++face)
            EXPECT_NEAR(cube(90 * face + i, 20), planet.sample(faces[face], spacing).height, 0.05);
    }
}

TEST(PlanetMap, NormalsLeanDownhillWithGreenToTheNorth) {
    const Planet planet({.method = PlanetMethod::fractal, .ocean = 0});
    const Grid<float> heights = read_whole(height_raster(planet, equirectangular(1024)));
    const Image normals = read_whole(normal_raster(planet, equirectangular(1024), 50));
    glm::ivec3 agree(0);
    for (int n = 0; n < 200 * 1000; ++n) {
        const int column = 1 + n % 1000;
        const int row = 150 + n / 1000;
        agree += glm::ivec3(
            (normals(column, row).red < 128) == (heights(column + 1, row) > heights(column - 1, row)),
            (normals(column, row).green < 128) == (heights(column, row - 1) > heights(column, row + 1)), 1);
    }
    EXPECT_GT(std::min(agree.x, agree.y), 0.85 * agree.z);
}

TEST(PlanetClimate, HeedsWarmthAndWetnessAndHasEveryClass) {
    const Projection map = equirectangular(256);
    const auto mean = [](const RasterSource<float>& source) {
        const Grid<float> values = read_whole(source);
        return test::area_mean(256, [&](int column, int row) { return values(column, row); });
    };
    const Planet temperate({.method = PlanetMethod::fractal});
    const Planet cold({.method = PlanetMethod::fractal, .warmth = -20});
    const Planet wet({.method = PlanetMethod::fractal, .wetness = 2});
    EXPECT_NEAR(mean(temperature_raster(temperate, map)), 15, 4);
    // Ice adds to the cold.
    EXPECT_NEAR(mean(temperature_raster(temperate, map)) - mean(temperature_raster(cold, map)), 24, 4);
    EXPECT_NEAR(mean(rainfall_raster(wet, map)) / mean(rainfall_raster(temperate, map)), 2, 0.1);
    const Grid<float> classes = read_whole(koppen_map(temperate, map).indices);
    EXPECT_EQ(std::set(classes.begin(), classes.end()), (std::set<float>{0, 1, 2, 3, 4, 5}));
}

TEST(PlanetCraters, RoughenEveryScale) {
    PlanetParams params = {.method = PlanetMethod::fractal,
                           .radius = 1737e3,
                           .ocean = 0,
                           .plates = 0,
                           .roughness = 0,
                           .air = false};
    const Planet bare(params);
    params.craters = 1;
    const Planet moon(params);
    for (const int level : {9, 14, 19, 24}) {
        const auto bending = [level](const Planet& planet) {
            const Grid<float> heights =
                planet.patch({level, 2, std::int64_t{1} << (level - 1), 100, 200, 200}).heights;
            double sum = 0;
            for (int n = 1; n + 1 < 200 * 200; ++n)
                sum += n % 200 % 199 == 0
                           ? 0
                           : std::abs(heights.data()[n - 1] + heights.data()[n + 1] - 2 * heights.data()[n]);
            return sum / (200 * 200) / planet.spacing(level - 8);
        };
        EXPECT_GT(bending(moon), std::max(3 * bending(bare), 0.002)) << level;
    }
    EXPECT_TRUE(std::isnan(moon.at({0, 0}, 1000).water));
}

}  // namespace
}  // namespace tafoni
