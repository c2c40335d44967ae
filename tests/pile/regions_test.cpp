// Tests that each kind of region, on each kind of ground, is filled to the right shape.
#include "geometry/primitives.h"
#include "pile/piles.h"
#include "support/errors.h"

#include <numbers>

namespace tafoni::test {
namespace {

using testing::DoubleNear;
using testing::FieldsAre;

auto is_range_near(double low, double high, double slack) {
    return FieldsAre(DoubleNear(low, slack), DoubleNear(high, slack));
}

Range range_along(const std::vector<glm::dvec3>& points, int axis) {
    return range_of(points, [&](const glm::dvec3& point) { return point[axis]; });
}

double distance_from_y_axis(const glm::dvec3& point) {
    return std::hypot(point.x, point.z);
}

/// The fraction of a region's volume that is rock.
double solid_fraction(const Pile& pile, double volume) {
    const std::vector<Soup> rocks = soups_of(pile.scene(60));
    return mean_of(rocks, volume_of) * static_cast<double>(rocks.size()) / volume;
}

bool collides(const Scene& collider, const glm::dvec3& point) {
    return std::ranges::any_of(soups_of(collider), [&](const Soup& hull) { return holds(hull, point); });
}

template <class T>
std::shared_ptr<const T> shared_copy(T value) {
    return std::make_shared<const T>(std::move(value));
}

/// A bumpy slope with nodes 0.4 m apart. `height` interpolates it independently of the library.
struct Hillside {
    static constexpr double cell = 0.4;

    static float node(int column, int row) {
        return static_cast<float>(50 + 0.13 * column + 0.25 * std::sin(0.7 * row) +
                                  0.08 * Random(1).uniform(column, row));
    }

    static double height(double x, double z) {
        const int column = static_cast<int>(x / cell);
        const int row = static_cast<int>(z / cell);
        const double east = x / cell - column;
        const double south = z / cell - row;
        const double corner = east + south < 1 ? node(column, row) : node(column + 1, row + 1);
        const double diagonal = std::min(east + south, 2 - east - south) / 2;
        return corner * (1 - 2 * diagonal) + node(column + 1, row) * (diagonal + (east - south) / 2) +
               node(column, row + 1) * (diagonal - (east - south) / 2);
    }

    static PileGround ground() {
        Grid<float> heights(41, 41);
        for (int i = 0; i < 41 * 41; ++i) heights(i % 41, i / 41) = node(i % 41, i / 41);
        return {.file = {shared_copy(Heightfield{std::move(heights), {.spacing = cell}})}};
    }
};

TEST(PileRegion, ABoxIsFilledToItsFacesAndNoFarther) {
    PileParams params = small_pile(RegionKind::box, {3, 1.2, 2});
    params.site.at = {10, -5};
    const Pile pile(params);
    const std::vector<glm::dvec3> corners = corners_of(pile);
    EXPECT_THAT(range_along(corners, 0), is_range_near(8.5 + 0.02, 11.5 - 0.02, 0.0201));
    EXPECT_THAT(range_along(corners, 1), is_range_near(0, 1.2 - 0.02, 0.0201));
    EXPECT_THAT(range_along(corners, 2), is_range_near(-6 + 0.02, -4 - 0.02, 0.0201));
    EXPECT_GT(solid_fraction(pile, 3 * 1.2 * 2), 0.6);
    EXPECT_EQ(pile.collider().nodes.size(), 1);
}

TEST(PileRegion, AHeapRisesAtItsAngleOfRepose) {
    for (const double repose : {25, 45}) {
        PileParams params = small_pile(RegionKind::heap, BoxSize{14});
        params.site.repose = repose;
        params.site.strays = 0;
        const Pile pile(params);
        // A cone's centroid lies at a quarter of its height.
        const Placements& rocks = pile.placements();
        const double height = 4 * mean_of(rocks.positions, [](const glm::dvec3& at) { return at.y; });
        EXPECT_NEAR(std::atan(height / 7) * 180 / std::numbers::pi, repose, 3);
        EXPECT_NEAR(range_of(rocks.positions, distance_from_y_axis).high, 7, 0.4);
    }
}

TEST(PileRegion, AHeapGrowsToAHeightThatItsFootIsTooSmallFor) {
    PileParams params = small_pile(RegionKind::heap, BoxSize{2});
    params.site.height = 3;
    EXPECT_NEAR(range_along(corners_of(Pile(params)), 1).high, 3, 0.35);
}

TEST(PileRegion, StraysLieBeyondTheFootOfAHeap) {
    PileParams params = small_pile(RegionKind::heap, BoxSize{12});
    const auto beyond = [&](double strays) {
        params.site.strays = strays;
        return std::ranges::count_if(Pile(params).placements().positions,
                                     [](const auto& at) { return distance_from_y_axis(at) > 6.2; });
    };
    EXPECT_EQ(beyond(0), 0);
    EXPECT_GT(beyond(1), 5);
}

TEST(PileRegion, AWallFollowsAPathAndItsColliderLeavesTheYardFree) {
    PileParams params = small_pile(RegionKind::wall, {1, 1, 0.7});
    params.site.region = {};
    params.site.path.value = shared_copy(Polyline{{{0, 0, 0}, {4, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}}});
    const Pile pile(params);
    expect_sound(pile);
    const auto off_path = [](const glm::dvec3& at) {
        return std::min({std::abs(at.z), std::abs(at.x - 4), std::abs(at.z - 4)});
    };
    EXPECT_LT(range_of(corners_of(pile), off_path).high, 0.35 + 0.05);
    EXPECT_THAT(range_along(corners_of(pile), 0), is_range_near(0, 4.35, 0.05));
    const Scene collider = pile.collider();
    EXPECT_LT(collider.nodes.size(), 24);
    EXPECT_FALSE(collides(collider, {2.9, 0.5, 2}));
    for (const glm::dvec3& on_path : {glm::dvec3(1, 0.5, 0), {4, 0.5, 2}, {2, 0.5, 4}})
        EXPECT_TRUE(collides(collider, on_path));
}

TEST(PileRegion, ABatterNarrowsAWallTowardsItsTop) {
    PileParams params = small_pile(RegionKind::wall, {3, 2, 1.4});
    params.site.coping = 0;
    params.site.batter = 10;
    const auto foot = [](const glm::dvec3& at) { return std::abs(at.z) + at.y * 0.17633; };
    EXPECT_NEAR(range_of(corners_of(Pile(params)), foot).high, 0.69, 0.011);
}

TEST(PileRegion, AnArchSpansAnOpening) {
    const Pile pile(small_pile(RegionKind::arch, {4, 3, 1}));
    expect_sound(pile);
    const auto from_spring = [](const glm::dvec3& at) { return std::hypot(at.x, std::max(at.y - 1, 0.0)); };
    EXPECT_THAT(range_of(corners_of(pile), from_spring), is_range_near(2 - 0.22 * 4, 2, 0.08));
    EXPECT_NEAR(range_along(corners_of(pile), 1).high, 3, 0.1);
    EXPECT_FALSE(collides(pile.collider(), {0, 1.2, 0}));
    EXPECT_TRUE(collides(pile.collider(), {0.3, 2.6, 0}));
}

TEST(PileRegion, ASphereIsOneWholeUnlessItIsGivenGround) {
    PileParams params = small_pile(RegionKind::sphere, BoxSize{2.8});
    const Pile asteroid(params);
    expect_sound(asteroid, nullptr);
    EXPECT_THAT(range_along(corners_of(asteroid), 1), is_range_near(-1.5, 1.5, 0.25));
    params.site.ground.kind = GroundKind::flat;
    expect_sound(Pile(params));
}

TEST(PileRegion, AClosedMeshStaysWhereItIsUnlessItIsGivenASize) {
    PileParams params = small_pile(RegionKind::heap, {});
    params.site = {.region = {.file = {shared_copy<Figure>(torus_mesh(1.6, 0.65, 24))}}};
    const Pile ring(params);
    expect_sound(ring, nullptr);
    EXPECT_THAT(range_of(ring.placements().positions, distance_from_y_axis), is_range_near(0.95, 2.25, 0.2));
    EXPECT_FALSE(collides(ring.collider(), {0, 0, 0}));

    params.site.height = 1.73;
    params.site.ground.kind = GroundKind::flat;
    EXPECT_THAT(range_along(Pile(params).placements().positions, 1), is_range_near(0, 1.73, 0.2));
}

TEST(PileRegion, AnOutlineWithAHoleIsRaisedToAHeight) {
    PileParams params = small_pile(RegionKind::heap, {});
    params.site = {.region = {.file = {shared_copy<Figure>(
                                  Outline{{ellipse_loop({2, 2}, 32), ellipse_loop({1.2, 1.2}, 32)}})}},
                   .height = 0.8};
    const Pile well(params);
    expect_sound(well);
    EXPECT_THAT(range_of(corners_of(well), distance_from_y_axis), is_range_near(1.2, 2, 0.08));
    EXPECT_NEAR(range_along(corners_of(well), 1).high, 0.78, 0.021);
}

TEST(PileRegion, AHeapRestsOnAHillsideAndRunsDownIt) {
    PileParams params = small_pile(RegionKind::heap, BoxSize{3.4});
    params.site.ground = Hillside::ground();
    for (int seed = 1; seed <= seed_count(1); ++seed) {
        params.seed = seed;
        const Pile pile(params);
        expect_sound(pile, Hillside::height);
        EXPECT_LT(mean_of(pile.placements().positions, [](const glm::dvec3& at) { return at.x; }), 8 - 0.2);
    }
}

TEST(PileRegion, AWallKeepsItsHeightOverAHillside) {
    PileParams params = small_pile(RegionKind::wall, {7, 1, 0.8});
    params.site.ground = Hillside::ground();
    const Pile pile(params);
    expect_sound(pile, Hillside::height);
    const auto altitude = [](const glm::dvec3& at) { return at.y - Hillside::height(at.x, at.z); };
    EXPECT_THAT(range_of(corners_of(pile), altitude), is_range_near(0, 1, 0.1));
}

TEST(PileRegion, FarFromTheOriginItIsMeshedAboutANearerOne) {
    PileParams params = small_pile(RegionKind::box, {1.5, 1, 1.5});
    params.site.at = {500000, -4000000};
    const Pile pile(params);
    Scene scene = pile.scene(100);
    std::vector<ContactPoint> contacts = contacts_of(pile);
    for (ContactPoint& contact : contacts) contact.point -= scene.origin;
    EXPECT_EQ(std::exchange(scene.origin, glm::dvec3(0)), glm::dvec3(500000, 0, -4000000));
    EXPECT_EQ(check_pile(soups_of(scene), contacts, flat_ground), PileFaults{});
}

TEST(PileRegion, WhatCannotBeFilledIsRefused) {
    const auto making = [](const PileSite& site) { return [site] { const Pile pile({.site = site}); }; };
    Mesh open = tetrahedron();
    open.triangles.pop_back();
    Mesh aloft = box_mesh(glm::dvec3(1));
    for (glm::vec3& corner : aloft.positions) corner.y += 3;
    const PathInput dot = {shared_copy(Polyline{{{1, 0, 1}, {1, 5, 1}}})};
    EXPECT_THAT(making({.size = BoxSize{0.3}}), fails_with(ErrorKind::bad_value, "smaller than one rock"));
    EXPECT_THAT(making({.size = BoxSize{9, 0.01, 9}}),
                fails_with(ErrorKind::bad_value, "smaller than one rock"));
    EXPECT_THAT(making({.size = BoxSize{1e6}}), fails_with(ErrorKind::bad_value, "more --memory"));
    EXPECT_THAT(making({.region = {.file = {shared_copy<Figure>(open)}}}),
                fails_with(ErrorKind::bad_input, "open along 3 edges"));
    EXPECT_THAT(making({.region = {.file = {shared_copy<Figure>(aloft)}}, .ground = {GroundKind::flat}}),
                fails_with(ErrorKind::bad_value, "--ground none"));
    EXPECT_THAT(making({.path = dot}), fails_with(ErrorKind::bad_input, "no length"));
    EXPECT_THAT(making({.region = {RegionKind::arch}, .path = dot}),
                fails_with(ErrorKind::bad_value, "follow a path"));
    EXPECT_THAT(making({.ground = Hillside::ground(), .at = glm::dvec2(99, 0)}),
                fails_with(ErrorKind::bad_value, "off the ground"));
}

}  // namespace
}  // namespace tafoni::test
