// Tests the regular mesh and the normal map of a heightmap.
#include "geometry/grid_mesh.h"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

namespace tafoni {
namespace {

/// Rises by 0.5 a metre eastward and falls by 0.25 southward, at a spacing of 2.
Grid<float> tilted_plane(int width, int height) {
    Grid<float> heights(width, height);
    for (int z = 0; z < height; ++z) {
        for (int x = 0; x < width; ++x) heights(x, z) = static_cast<float>(x - 0.5 * z);
    }
    return heights;
}

TEST(GridMesh, TrianglesFaceUpAndCoverTheGridOnce) {
    const Mesh mesh = grid_mesh(tilted_plane(7, 6).view(), 2, {});
    ASSERT_EQ(mesh.positions.size(), 5 * 4);
    double area = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        const glm::vec3 normal =
            glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        EXPECT_GT(normal.y, 0);
        EXPECT_NEAR(glm::dot(glm::normalize(normal), mesh.normals[a]), 1, 1e-6);
        area += normal.y / 2;
    }
    EXPECT_DOUBLE_EQ(area, 8 * 6);
    EXPECT_EQ(mesh.uvs.front(), glm::vec2(0, 0));
    EXPECT_EQ(mesh.uvs.back(), glm::vec2(1, 1));
}

TEST(GridMesh, NormalMapsPointRedEastAndGreenNorth) {
    Image map(1, 1);
    encode_normals(tilted_plane(3, 3).view(), 2, map.view());
    const glm::vec3 expected = (glm::normalize(glm::vec3(-0.5, -0.25, 1)) + 1.0F) * 127.5F;
    EXPECT_NEAR(map(0, 0).red, expected.x, 0.51);
    EXPECT_NEAR(map(0, 0).green, expected.y, 0.51);
    EXPECT_NEAR(map(0, 0).blue, expected.z, 0.51);
}

TEST(GridMesh, RefinementErrorIsTheLargestDeparture) {
    Grid<float> fine(5, 5, 1);
    EXPECT_EQ(refinement_error(Grid<float>(3, 3, 1), fine), 0);
    fine(3, 1) = -2;
    EXPECT_EQ(refinement_error(Grid<float>(3, 3, 1), fine), 3);
}

}  // namespace
}  // namespace tafoni
