// The stones that a streamer's frames carry.
#include <tafoni/planet/planet.h>
#include <tafoni/terrain/terrain.h>

#include "scatter/fixtures.h"
#include "stream/views.h"
#include "support/errors.h"
#include "support/stone_checks.h"

#include <glm/geometric.hpp>

#include <map>

namespace tafoni::test {
namespace {

std::map<std::int64_t, Transform> stones_of(const Frame& frame, bool only_in_view = false) {
    std::map<std::int64_t, Transform> stones;
    for (const Piece& piece : frame.pieces) {
        if (only_in_view && !piece.in_view) continue;
        for (const TileStone& stone : piece.stones())
            EXPECT_TRUE(stones.emplace(stone.stone.id, piece.transform_of(stone)).second)
                << "It is on two pieces.";
    }
    return stones;
}

/// A camera standing on the plane (false), or on a sphere where five sheets meet (true).
class StonyGround : public testing::TestWithParam<bool> {
protected:
    static std::shared_ptr<const Surface> make_surface() {
        if (!GetParam())
            return std::make_shared<Terrain>(
                TerrainParams{.method = TerrainMethod::fractal, .sea_level = -9000});
        return std::make_shared<Planet>(
            PlanetParams{.method = PlanetMethod::fractal, .radius = 2e4, .ocean = 0, .air = false});
    }

    static ScatterParams make_params() {
        ScatterLayer layer = plain_layer({0.25, 6}, 2, 400);
        layer.rules.slope = {0, 90};
        return {1, {layer}};
    }

    [[nodiscard]] View view_from(double south) const {
        const glm::dvec3 place = {0.3, datum.radius, south};
        return small_view(datum.at_height(place, surface->sample(place, 1).height + 4));
    }

    std::shared_ptr<const Surface> surface = make_surface();
    Datum datum = surface->datum();
    Scatter scatter = Scatter(make_params(), surface);
    Streamer streamer =
        Streamer(surface, {.workers = 0, .horizon = 2000, .finest_spacing = 0.1, .scatter = scatter});
};

TEST_P(StonyGround, ShowsTheScattersOwnStonesBeddedAndSmallOnesOnlyNearby) {
    const View view = view_from(8);
    const Frame& frame = streamer.settle(view);
    const std::map<std::int64_t, Transform> shown = stones_of(frame);
    std::vector<BoundingSphere> spheres;
    spheres.reserve(shown.size());
    for (const auto& [id, placed] : shown) spheres.push_back({placed.translation, placed.scale});
    EXPECT_EQ(overlapping_pairs(spheres), 0);
    EXPECT_LT(shown.size(), scatter.density_above(0) * 300 * 300);

    const std::vector<Stone> near = scatter.stones_near(view_from(0).eye, 5, {0.45, 99});
    ASSERT_GT(near.size(), 3);
    for (const Stone& stone : near) {
        const Transform& placed = shown.at(stone.id);
        EXPECT_EQ(placed.scale, stone.transform.scale);
        EXPECT_LT(glm::distance(datum.at_height(placed.translation, 0),
                                datum.at_height(stone.transform.translation, 0)),
                  1e-3);
        const auto [lowest, highest] = clearances(
            placed_soup(*scatter.models()[0].levels[0].mesh, placed), [&](const glm::dvec3& corner) {
                const glm::dvec3 up = datum.vertical_at(corner);
                return cast_ray(frame, corner + 20.0 * up, -up).value_or(NAN) - 20;
            });
        EXPECT_LT(lowest, 0);
        EXPECT_GT(highest, 0);
    }
}

TEST_P(StonyGround, NoStonePops) {
    std::map<std::int64_t, Transform> before = stones_of(streamer.settle(view_from(60)));
    int arrivals = 0;
    for (int i = 1; i < 30; ++i) {
        const View view = view_from(60 - 1.5 * i);
        const Frame& frame = streamer.update(view);
        const double focal_length = view.height / 2.0 / std::tan(0.5236);
        for (const auto& [id, now] : stones_of(frame, true)) {
            const auto found = before.find(id);
            const Transform then = found == before.end() ? Transform{now.translation, {}, 0} : found->second;
            const double change =
                glm::distance(now.translation, then.translation) + std::abs(now.scale - then.scale);
            ASSERT_LE(focal_length * change / glm::distance(now.translation, view.eye), view.jump)
                << "frame " << i;
            arrivals += then.scale == 0 && now.scale > 0 ? 1 : 0;
        }
        before = stones_of(frame);
        while (streamer.work()) {
        }
    }
    EXPECT_GT(arrivals, 200);
}

INSTANTIATE_TEST_SUITE_P(Stream, StonyGround, testing::Bool());

TEST(StreamedStones, LieUnderWaterAndNeedTheStreamersOwnSurface) {
    const TerrainParams flooded = {.method = TerrainMethod::fractal, .sea_level = 9000};
    const auto terrain = std::make_shared<Terrain>(flooded);
    ScatterLayer layer = plain_layer({2, 6}, 2, 50);
    layer.rules = {.slope = {0, 90}, .water = {-no_scatter_limit, 0}};
    const StreamOptions options = {
        .workers = 0, .horizon = 500, .finest_spacing = 1, .scatter = Scatter({1, {layer}}, terrain)};
    Streamer streamer(terrain, options);
    int seen = 0;
    for (const Piece& piece : streamer.settle(small_view({0, 9005, 0})).pieces) {
        for (const TileStone& stone : piece.stones()) {
            const glm::dvec3& at = stone.stone.transform.translation;
            if (++seen < 50) {
                EXPECT_NEAR(at.y, terrain->sample(at, 2).height, 4);
            }
        }
    }
    EXPECT_GT(seen, 20);
    EXPECT_THAT([&] { Streamer(std::make_shared<Terrain>(flooded), options); },
                fails_with(ErrorKind::bad_value, "another surface"));
}

}  // namespace
}  // namespace tafoni::test
