// The sphere is closed, and is the same however it is cut up.
#include "planet/worlds.h"
#include "support/mesh_checks.h"

#include <glm/geometric.hpp>

#include <map>
#include <set>

namespace tafoni {
namespace {

using PositionKey = std::array<double, 3>;

PositionKey position_key(const glm::dvec3& position) {
    return {position.x, position.y, position.z};
}

/// Counts the triangles whose U range exceeds `widest`, as it does when they span the UV seam.
int count_spanning(const Mesh& mesh, float widest) {
    return static_cast<int>(std::ranges::count_if(mesh.triangles, [&](const Triangle& triangle) {
        const auto [west, east] =
            std::minmax({mesh.uvs[triangle[0]].x, mesh.uvs[triangle[1]].x, mesh.uvs[triangle[2]].x});
        return east - west > widest;
    }));
}

std::size_t count_welded(const Mesh& mesh) {
    std::set<PositionKey> points;
    for (const glm::vec3& position : mesh.positions) points.insert(position_key(position));
    return points.size();
}

class Spheres : public testing::TestWithParam<PlanetMethod> {};

TEST_P(Spheres, AreClosedAtEveryLevelAndNoTriangleSpansTheSeam) {
    const Planet planet({.method = GetParam()});
    for (int level = 0; level <= 5; ++level) {
        Mesh mesh = globe_mesh(planet, {.subdivisions = level, .exaggeration = 20});
        EXPECT_EQ(count_welded(mesh), (10U << 2 * level) + 2);
        EXPECT_EQ(mesh.triangles.size(), 20U << 2 * level);
        EXPECT_EQ(test::flaws_of(test::soup_of(mesh)), "") << level;
        EXPECT_EQ(count_spanning(mesh, 0.26F), 0) << level;
        for (glm::vec2& uv : mesh.uvs) uv.x -= std::floor(uv.x);
        EXPECT_GT(count_spanning(mesh, 0.26F), 0) << "the check must see a seam that was not cut";
    }
}

TEST_P(Spheres, EqualTheirPatchesBitForBit) {
    const Planet planet(
        {.seed = "patches", .method = GetParam(), .craters = GetParam() == PlanetMethod::classic ? 0.1 : 0},
        0);
    for (const int level : {0, 3, 8, 9}) {
        const Sphere whole = planet.sphere(level);
        const int last = 1 << level;
        const int side = std::min(last + 1, 37);
        for (int piece = 0; piece < 30; ++piece) {
            // Corners, edges and middles, in every sheet.
            const int place = (piece * 7 + piece / 10) % 9;
            const PatchKey key = {
                level, piece % 10, place % 3 * (last + 1 - side) / 2, place / 3 * (last + 1 - side) / 2,
                side,  side};
            const Patch patch = planet.patch(key);
            for (int n = 0; n < side * side; ++n) {
                const std::size_t index = sphere_index(level, key.sheet, key.i + n % side, key.j + n / side);
                ASSERT_EQ(patch.heights.data()[n], whole.heights[index]) << level << " " << piece << " " << n;
                ASSERT_EQ(glm::vec3(patch.positions.data()[n]), whole.positions[index])
                    << level << " " << piece << " " << n;
            }
        }
    }
}

TEST_P(Spheres, ShareTheirEdgesAtLevel23) {
    constexpr int level = 23;
    constexpr int side = 9;
    constexpr std::int64_t last = std::int64_t{1} << level;
    const Planet planet({.method = GetParam(), .ocean = 0.2});
    // Only a vertex's position tells which patches share it: one bit of difference, and it has no partner.
    std::map<PositionKey, std::vector<float>> heights;
    std::vector<std::pair<PositionKey, std::size_t>> expected;
    const std::array<std::int64_t, 3> starts = {0, (last + 1 - side) / 2, last + 1 - side};
    for (int piece = 0; piece < 90; ++piece) {
        if (piece % 9 == 4) continue;
        const PatchKey key = {level, piece / 9, starts[piece % 3], starts[piece % 9 / 3], side, side};
        const Patch patch = planet.patch(key);
        for (int n = 0; n < side * side; ++n) {
            const glm::dvec3& position = patch.positions.data()[n];
            const int edges =
                ((key.i + n % side) % last == 0 ? 1 : 0) + ((key.j + n / side) % last == 0 ? 1 : 0);
            const bool is_pole = std::abs(position.x) + std::abs(position.z) < 1e-3;
            heights[position_key(position)].push_back(patch.heights.data()[n]);
            expected.emplace_back(position_key(position), is_pole ? 5 : 1 + edges);
        }
        const double step =
            glm::distance(glm::normalize(patch.positions(0, 0)), glm::normalize(patch.positions(1, 0))) *
            planet.params().radius;
        EXPECT_LT(step, 1.02);
        EXPECT_LT(std::abs(patch.heights(0, 0) - patch.heights(side - 1, side - 1)), 30) << piece;
    }
    for (const auto& [point, sharers] : expected) {
        ASSERT_EQ(heights[point].size(), sharers);
        ASSERT_EQ(std::ranges::count(heights[point], heights[point][0]), sharers);
    }
}

TEST_P(Spheres, GiveTheirVerticesBackAsPointsAndTiles) {
    const Planet planet({.method = GetParam(), .ocean = 0.1});
    for (const TileKey& key : {TileKey{0, 7, 0}, TileKey{2, 13, 3}, TileKey{9, 4001, 77}}) {
        const Patch patch = planet.patch(planet.patch_key(key));
        const auto tile = planet.tile(key);
        for (int n = 0; n <= tile_cells; n += 16) {
            const int j = n * 5 % (tile_cells + 1);
            EXPECT_EQ(tile->heights(n, tile_cells - j), patch.heights(n, j));
            const SurfacePoint point = planet.sample(patch.positions(n, j), planet.spacing(key.level));
            EXPECT_NEAR(point.height, patch.heights(n, j), key.level < 9 ? 8 : 0.5);
        }
        // Columns turn to rows clockwise from above, as X does to Z.
        const glm::dvec3 corner = patch.positions(0, tile_cells);
        EXPECT_LT(glm::dot(glm::cross(patch.positions(tile_cells, tile_cells) - corner,
                                      patch.positions(0, 0) - corner),
                           corner),
                  0);
        const auto child = planet.tile({key.level + 1, 2 * key.x + 1, 2 * key.z});
        EXPECT_LE(std::abs(child->heights(20, 40) - tile->heights(138, 20)), planet.error_bound(key));
    }
}

INSTANTIATE_TEST_SUITE_P(, Spheres, test::every_planet_method(), test::planet_method_name);

TEST(PlanetNormals, LeanAsTheGroundDoes) {
    const Planet planet({.method = PlanetMethod::fractal, .ocean = 0});
    double agreement = 0;
    double measured = 0;
    double reported = 0;
    for (int i = 0; i < 300; ++i) {
        const glm::dvec3 up = test::towards(i * 0.59 - 89, i * 37.1);
        const glm::dvec3 aside = glm::normalize(glm::cross(up, test::towards(i * 7.0, 3)));
        const auto height = [&](double metres) {
            return planet.sample(up * planet.params().radius + aside * metres, 100).height;
        };
        const double slope = (height(80) - height(-80)) / 160;
        const glm::dvec3 normal = planet.sample(up, 100).normal;
        const double lean = -glm::dot(normal, aside) / glm::dot(normal, up);
        agreement += slope * lean;
        measured += slope * slope;
        reported += lean * lean;
    }
    EXPECT_GT(agreement / std::sqrt(measured * reported), 0.97);
    EXPECT_NEAR(std::sqrt(reported / measured), 1, 0.12);
}

}  // namespace
}  // namespace tafoni
