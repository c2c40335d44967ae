// Checks that clipping keeps a polytope closed and convex, and refuses degenerate cuts.
#include "geometry/polytope.h"

#include <tafoni/core/random.h>

#include "support/mesh_checks.h"

#include <gmock/gmock.h>

namespace tafoni::test {
namespace {

using CutResult = Polytope::CutResult;

std::array<Plane, 6> cube_sides() {
    return {
        {{{-1, 0, 0}, 1}, {{1, 0, 0}, 1}, {{0, -1, 0}, 1}, {{0, 1, 0}, 1}, {{0, 0, -1}, 1}, {{0, 0, 1}, 1}}};
}

Polytope cube() {
    return Polytope::box(cube_sides(), 1e-3).value();
}

Soup fans_of(const Polytope& solid) {
    Soup soup;
    for (std::size_t face = 0; face < solid.faces().size(); ++face) {
        const Polygon points = solid.polygon(face);
        for (std::size_t i = 2; i < points.size(); ++i) soup.push_back({points[0], points[i - 1], points[i]});
    }
    return soup;
}

TEST(Polytope, LosesWhatLiesBeyondAPlane) {
    Polytope solid = cube();
    EXPECT_EQ(solid.cut(Plane::through({1, 1, 0}, glm::normalize(glm::dvec3(1))), 1e-3), CutResult::made);
    EXPECT_NEAR(solid.moments().volume, 8 - 1.0 / 6, 1e-12);
    EXPECT_EQ(solid.triangles(), 16);
    EXPECT_NEAR(area_centroid_of(solid.polygon(6)).area, std::sqrt(3.0) / 2, 1e-12);
    EXPECT_EQ(solid.cut({{0, 1, 0}, -0.5}, 1e-3), CutResult::made);
    EXPECT_EQ(solid.faces().size(), 6);
    EXPECT_NEAR(solid.moments().volume, 2, 1e-12);
}

TEST(Polytope, RefusesWhatWouldLeaveItDegenerateAndStaysAsItWas) {
    Polytope solid = cube();
    const Plane through_corners = Plane::through({1, 1, -1}, glm::normalize(glm::dvec3(1)));
    EXPECT_EQ(solid.cut({{0, 1, 0}, 1}, 1e-3), CutResult::missed);
    EXPECT_EQ(solid.cut({{0, 1, 0}, -2}, 1e-3), CutResult::refused);
    EXPECT_EQ(solid.cut(through_corners, 1e-3), CutResult::refused);
    EXPECT_EQ(fans_of(solid), fans_of(cube()));
    EXPECT_TRUE(solid.cut_at_least(through_corners, 1e-3));
    EXPECT_LT(solid.support_along(through_corners.normal), through_corners.offset);

    std::array<Plane, 6> wedge = cube_sides();
    wedge[3] = {glm::normalize(glm::dvec3(3, 1, 0)), 0.1};
    EXPECT_FALSE(Polytope::box(wedge, 1e-3));
}

TEST(Polytope, StaysClosedAndConvexThroughRandomCuts) {
    for (int seed = 0; seed < 20; ++seed) {
        const Random random(seed);
        Polytope solid = cube();
        for (int i = 0; i < 120; ++i) {
            const glm::dvec3 normal =
                glm::dvec3(random.uniform(i, 0), random.uniform(i, 1), random.uniform(i, 2)) - 0.5;
            solid.cut({glm::normalize(normal), 0.7 + 0.3 * random.uniform(i, 3)}, 1e-3);
        }
        const Soup soup = fans_of(solid);
        EXPECT_GT(soup.size(), 60);
        EXPECT_EQ(soup.size(), solid.triangles());
        EXPECT_EQ(flaws_of(soup), "");
        EXPECT_NEAR(hull_volume(soup), solid.moments().volume, 1e-9);
    }
}

}  // namespace
}  // namespace tafoni::test
