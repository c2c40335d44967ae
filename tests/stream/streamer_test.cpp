// The streamer's guarantees, on a surface that the tests can observe and stall.
#include "stream/tile_order.h"
#include "stream/views.h"
#include "support/errors.h"

#include <tafoni/terrain/terrain.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

namespace tafoni::test {
namespace {

/// A plane that rises to the east, with 256 m between the samples of level 0.
class RampSurface : public Surface {
public:
    static constexpr double slope = 1.0 / 64;

    [[nodiscard]] int finest_level() const override { return 10; }
    [[nodiscard]] double spacing(int level) const override { return std::ldexp(256, -level); }
    [[nodiscard]] float error_bound(const TileKey& /*key*/) const override { return 0; }
    [[nodiscard]] SurfacePoint sample(const glm::dvec3& /*position*/, double /*spacing*/) const override {
        return {};
    }

    [[nodiscard]] std::shared_ptr<const Tile> tile(const TileKey& key) const override {
        is_stalled.wait(true);
        if (is_broken) throw Error(ErrorKind::bad_input, "The ramp is broken.");
        const std::lock_guard lock(mutex);
        made.push_back(key);
        Tile tile = {key, {tile_cells + 1, tile_cells + 1}};
        const std::span<float> first = tile.heights.row(0);
        for (int i = 0; i <= tile_cells; ++i)
            first[i] = (key.x * tile_cells + i) * spacing(key.level) * slope;
        for (int row = 1; row <= tile_cells; ++row) std::ranges::copy(first, tile.heights.row(row).begin());
        return std::make_shared<Tile>(std::move(tile));
    }

    std::atomic<bool> is_stalled = false;
    std::atomic<bool> is_broken = false;
    mutable std::mutex mutex;
    mutable std::vector<TileKey> made;
};

class Streaming : public testing::Test {
protected:
    std::shared_ptr<RampSurface> ramp = std::make_shared<RampSurface>();
    StreamOptions no_workers = {.workers = 0, .horizon = 8000};
    View view = small_view({10, 200, 10});
};

TEST_F(Streaming, ASettleCanBeGivenUpAndTriedAgain) {
    Streamer streamer(ramp, no_workers);
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THAT([&] { streamer.settle(view, stop.get_token()); },
                test::fails_with(ErrorKind::cancelled, "Cancelled"));
    EXPECT_TRUE(streamer.settle(view).is_settled);
}

TEST_F(Streaming, SettlesOnWhatTheViewAsksForAndNoMore) {
    Streamer streamer(ramp, no_workers);
    const Frame& frame = streamer.settle(view);
    EXPECT_TRUE(frame.is_settled);
    EXPECT_EQ(frame.pending, 0);
    const double focal_length = 90 / std::tan(glm::radians(30.0));
    for (const Piece& piece : frame.pieces) {
        EXPECT_FALSE(piece.stands_in);
        if (!piece.in_view) continue;
        const double distance = glm::distance(piece.vertex(16, 16), view.eye);
        EXPECT_LE(ramp->spacing(piece.tile->key.level) * focal_length / distance, view.texel);
    }
    EXPECT_EQ(finest_level_of(frame), 6);
    EXPECT_LT(std::ranges::count_if(frame.pieces, &Piece::in_view), std::ssize(frame.pieces) / 2);
    EXPECT_EQ(std::set(ramp->made.begin(), ramp->made.end()).size(), ramp->made.size());
}

TEST_F(Streaming, SaysWhenGroundIsMissing) {
    Streamer streamer(ramp, no_workers);
    streamer.update(view);
    streamer.work();
    EXPECT_EQ(streamer.update(view).coarseness, INFINITY);
    EXPECT_LE(streamer.settle(view).coarseness, 1);
    view.eye.z += 1e6;
    EXPECT_EQ(streamer.update(view).coarseness, INFINITY);
    EXPECT_LE(streamer.settle(view).coarseness, 1);
}

TEST_F(Streaming, TilesThatAreMadeElsewhereGiveTheSameFrameThoughSomeOrdersAreDropped) {
    const auto terrain = std::make_shared<Terrain>(TerrainParams{.method = TerrainMethod::fractal});
    const View seen = small_view({0, terrain->sample({0, 0, 0}, 8).height + 50.0, 0});
    Streamer ordering(terrain, no_workers);
    int orders = 0;
    for (int frame = 0; !ordering.update(seen).is_settled; ++frame) {
        ASSERT_LT(frame, 2000);
        while (const std::unique_ptr<stream::TileOrder> order = ordering.take_order()) {
            if (++orders % 3 == 0) continue;
            order->fulfil(std::make_shared<stream::MeasuredTile>(
                stream::make_tile({terrain}, order->job().key, order->job().parent.get())));
        }
    }
    Streamer working(terrain, no_workers);
    EXPECT_GT(orders, 10);
    const glm::dvec3 above = {3, 20000, 5};
    EXPECT_EQ(cast_ray(ordering.update(seen), above, {0, -1, 0}).value(),
              cast_ray(working.settle(seen), above, {0, -1, 0}).value());
}

TEST_F(Streaming, StopsAtTheFinestSpacing) {
    no_workers.finest_spacing = 32;
    Streamer streamer(ramp, no_workers);
    EXPECT_EQ(finest_level_of(streamer.settle(view)), 3);
    EXPECT_LE(streamer.update(view).coarseness, 1);
}

TEST_F(Streaming, NeverWaitsAndBlendsInWhatComesLate) {
    Streamer streamer(ramp, {.workers = 2, .horizon = 8000});
    const int coarse = finest_level_of(streamer.settle(small_view({10, 5000, 10})));
    ramp->is_stalled = true;
    for (int i = 0; i < 50; ++i) streamer.update(view);
    const Frame& waiting = streamer.update(view);
    EXPECT_GT(waiting.pending, 0);
    EXPECT_TRUE(std::ranges::any_of(waiting.pieces, &Piece::stands_in));
    EXPECT_LE(finest_level_of(waiting), coarse + 1);

    ramp->is_stalled = false;
    ramp->is_stalled.notify_all();
    int frames = 0;
    for (; !streamer.update(view).is_settled; ++frames) std::this_thread::yield();
    EXPECT_GE(frames, 3 * (6 - coarse - 1));
    EXPECT_LE(streamer.update(view).coarseness, 1);
}

TEST_F(Streaming, MakesTheMostNeededFirstAndDropsTheRest) {
    Streamer streamer(ramp, no_workers);
    const Frame& high = streamer.settle(small_view({0, 20000, 0}));
    const int next_level = finest_level_of(high) + 1;
    const double size = tile_cells * ramp->spacing(next_level);
    ASSERT_GT(streamer.update(small_view({size * 0.4, 300, size * 0.6})).pending, 1);
    // Coarser tiles that it depends on may be made before the tile under the eye.
    do {
        ASSERT_TRUE(streamer.work());
    } while (ramp->made.back().level < next_level);
    EXPECT_EQ(ramp->made.back(), (TileKey{next_level, 0, 0}));

    EXPECT_EQ(streamer.update(small_view({0, 20000, 0})).pending, 0);
    EXPECT_FALSE(streamer.work());
}

TEST_F(Streaming, CoarsensTheWholeViewToFitASmallBudget) {
    view.width *= 6;
    view.height *= 6;
    no_workers.memory_budget = 40 << 20;
    Streamer streamer(ramp, no_workers);
    const Frame& frame = streamer.settle(view);
    EXPECT_TRUE(frame.is_settled);
    EXPECT_LE(frame.bytes, no_workers.memory_budget);
    EXPECT_GT(frame.coarseness, 1);
    EXPECT_GE(finest_level_of(frame), 6);
}

TEST_F(Streaming, CastsRaysAtWhatIsDrawn) {
    Streamer streamer(ramp, no_workers);
    EXPECT_EQ(cast_ray(streamer.update(view), view.eye, {0, -1, 0}), std::nullopt);
    const Frame& frame = streamer.settle(view);
    EXPECT_NEAR(cast_ray(frame, {0, 200, 0}, {0, -1, 0}).value_or(0), 200, 1e-3);
    EXPECT_NEAR(cast_ray(frame, {0, 50, 7}, {1, 0, 0}).value_or(0), 50 / RampSurface::slope, 1e-2);
    EXPECT_EQ(cast_ray(frame, {0, 50, 7}, {-1, 0, 0}), std::nullopt);
}

TEST_F(Streaming, PassesOnWhatTheSurfaceThrowsAndGoesOn) {
    Streamer streamer(ramp, {.horizon = 8000});
    ramp->is_broken = true;
    EXPECT_THAT([&] { streamer.settle(view); }, fails_with(ErrorKind::bad_input, "The ramp is broken."));
    ramp->is_broken = false;
    EXPECT_TRUE(streamer.settle(view).is_settled);
}

TEST_F(Streaming, RefusesWhatMakesNoSense) {
    const auto refused = [](const std::string& words) { return fails_with(ErrorKind::bad_value, words); };
    EXPECT_THAT([] { Streamer(nullptr).work(); }, refused("null"));
    EXPECT_THAT([&] { Streamer(ramp, {.memory_budget = 1000}).work(); }, refused("at least 32 MB"));
    EXPECT_THAT([&] { Streamer(ramp, {.workers = -1}).work(); }, refused("workers"));
    EXPECT_THAT([&] { Streamer(ramp, {.horizon = NAN}).work(); }, refused("horizon"));
    EXPECT_THAT([&] { Streamer(ramp, {.horizon = 1e5}).work(); }, refused("at most 32768 m"));
    Streamer streamer(ramp, no_workers);
    EXPECT_THAT([&] { streamer.update({.eye = {NAN, 0, 0}}); }, refused("The eye"));
    EXPECT_THAT([&] { streamer.update({.forward = {0, -2, 0}}); }, refused("forward and up"));
    EXPECT_THAT([&] { streamer.update({.field_of_view = 180}); }, refused("degrees"));
    EXPECT_THAT([&] { streamer.update({.error = 0}); }, refused("above 0"));
    EXPECT_TRUE(streamer.settle(view).is_settled);
}

TEST_F(Streaming, GivesAPlainSurfaceNormalsFromItsHeights) {
    const TileLook look = ramp->look({3, -1, 2});
    EXPECT_THAT(std::vector(look.normals.begin(), look.normals.end()),
                testing::Each(Pixel{126, 255, 128, 255}));
}

}  // namespace
}  // namespace tafoni::test
