// A sparse isosurface, and its simplification.
#include "geometry/simplify.h"

#include "geometry/sparse_volume.h"
#include "support/mesh_checks.h"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <numbers>

namespace tafoni::test {
namespace {

/// A torus with radii of 9 and 4 nodes, about the origin.
Mesh voxel_torus() {
    std::vector<glm::ivec3> bricks;
    bricks.reserve(32);
    for (int i = 0; i < 32; ++i) bricks.emplace_back(i % 4 - 2, i / 16 - 1, i / 4 % 4 - 2);
    const BrickGrid grid(bricks);
    std::vector<float> values(grid.nodes());
    for (std::uint32_t node = 0; node < values.size(); ++node) {
        const glm::vec3 point(grid.position_of(node));
        values[node] = glm::length(glm::vec2(glm::length(glm::vec2(point.x, point.z)) - 9, point.y)) - 4;
    }
    return isosurface(grid, values);
}

TEST(ClosedSurface, KeepsItsVolumeThroughMeshingAndSimplifying) {
    constexpr double volume = 2 * std::numbers::pi * std::numbers::pi * 9 * 4 * 4;
    const Mesh torus = voxel_torus();
    EXPECT_NEAR(volume_of(soup_of(torus)), volume, 0.03 * volume);
    const Soup light = soup_of(simplified_manifold(torus, 300));
    EXPECT_EQ(light.size(), 300);
    EXPECT_EQ(flaws_of(light), "");
    EXPECT_NEAR(volume_of(light), volume, 0.08 * volume);
}

TEST(ClosedSurface, KeepsItsHandleWhenTheBudgetIsTooSmallForIt) {
    const Mesh least = simplified_manifold(voxel_torus(), 4);
    // A torus has twice as many triangles as vertices, and at least seven vertices.
    EXPECT_EQ(least.triangles.size(), 2 * least.positions.size());
    EXPECT_GE(least.positions.size(), 7);
    EXPECT_LT(least.positions.size(), 30);
}

}  // namespace
}  // namespace tafoni::test
