// Checks adaptive meshes against the heightmaps that they simplify.
#include "geometry/adaptive_mesh.h"

#include "support/errors.h"
#include "support/mesh_checks.h"
#include "support/stone_checks.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <random>
#include <set>

namespace tafoni {
namespace {

constexpr double sample_spacing = 2;

/// Hills with a cliff, a level lake and some noise.
Grid<float> landscape(int width, int height, unsigned seed) {
    std::mt19937 random(seed);
    Grid<float> heights(width, height);
    for (int z = 0; z < height; ++z) {
        for (int x = 0; x < width; ++x) {
            const double hills = 20 * std::sin(x / 9.0 + seed) * std::cos(z / 13.0) + (x > z + 20 ? 15 : 0);
            heights(x, z) =
                static_cast<float>(std::max(hills + static_cast<double>(random() % 100) / 500, -8.0));
        }
    }
    return heights;
}

/// The largest vertical error, or NaN if the mesh leaves a sample uncovered.
double worst_error(const Mesh& mesh, const Grid<float>& heights) {
    const auto above = test::above(test::soup_of(mesh));
    double worst = 0;
    for (int z = 0; z < heights.height(); ++z) {
        for (int x = 0; x < heights.width(); ++x) {
            const double error = std::abs(above({x * sample_spacing, heights(x, z), z * sample_spacing}));
            if (std::isnan(error)) return error;
            worst = std::max(worst, error);
        }
    }
    return worst;
}

TEST(AdaptiveMesh, CoversTheGridOnceAndStaysWithinItsError) {
    for (const auto& [width, height] : {std::pair{3, 3}, {3, 40}, {61, 47}, {90, 4}}) {
        for (const double max_error : {1e-30, 0.05, 1.0, 100.0}) {
            const Grid<float> heights = landscape(width, height, width);
            const Mesh mesh = adaptive_mesh(heights.view(), sample_spacing, max_error, {});
            double area = 0;
            for (const auto& [a, b, c] : test::soup_of(mesh)) {
                ASSERT_GT(glm::cross(b - a, c - a).y, 0);
                area += glm::cross(b - a, c - a).y / 2;
            }
            EXPECT_EQ(area, (width - 1) * (height - 1) * sample_spacing * sample_spacing);
            EXPECT_LE(worst_error(mesh, heights), max_error + 1e-9) << width << " x " << height;
        }
    }
}

TEST(AdaptiveMesh, SpendsFewerTrianglesOnALargerError) {
    const Grid<float> heights = landscape(80, 80, 1);
    const Mesh coarse = adaptive_mesh(heights.view(), sample_spacing, 2, {});
    EXPECT_LT(coarse.triangles.size(), 79 * 79 * 2 / 15);
    EXPECT_GT(worst_error(coarse, heights), 1.5);
    EXPECT_EQ(adaptive_mesh(Grid<float>(80, 80, 5).view(), sample_spacing, 0.01, {}).triangles.size(), 4);
}

TEST(AdaptiveMesh, SharesEveryVertexOfASideWithItsNeighbour) {
    const Grid<float> heights = landscape(81, 81, 2);
    const auto side_of = [&](int column, int row, int axis, float at) {
        std::set<std::pair<float, float>> side;
        for (const glm::vec3& position :
             adaptive_mesh(heights.view().part(column, row, 41, 41), 1, 0.5, {}).positions) {
            if (position[axis] == at) side.emplace(position[2 - axis], position.y);
        }
        EXPECT_GT(side.size(), 3);
        return side;
    };
    EXPECT_EQ(side_of(0, 0, 0, 40), side_of(40, 0, 0, 0));
    EXPECT_EQ(side_of(0, 0, 2, 40), side_of(0, 40, 2, 0));
}

TEST(AdaptiveMesh, KeepsToItsMemory) {
    const Grid<float> heights = landscape(200, 200, 3);
    EXPECT_THAT([&] { adaptive_mesh(heights.view(), 1, 0.001, {.memory_budget = 1 << 20}); },
                test::fails_with(ErrorKind::bad_value, "--max-error"));
}

}  // namespace
}  // namespace tafoni
