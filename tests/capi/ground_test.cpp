// Points, tiles, stones and streaming through the C API, compared with the C++ API.
#include <tafoni/stream/streamer.h>
#include <tafoni/terrain/terrain.h>

#include "capi/handles.h"

#include <cmath>
#include <numeric>
#include <set>

namespace tafoni::test {
namespace {

using Triple = std::array<double, 3>;

Owned<tafoni_ground> ground_of(const std::string& generator, TextSettings settings = {}) {
    settings.insert({"method", "fractal"});
    return owned(tafoni_ground_free, tafoni_result_ground, result_of(generator, settings).get());
}

class GroundHandle : public testing::Test {
protected:
    const std::shared_ptr<const Terrain> terrain =
        std::make_shared<const Terrain>(TerrainParams{.method = TerrainMethod::fractal});
    const Owned<tafoni_ground> ground = ground_of("terrain");
};

TEST_F(GroundHandle, GivesThePointsAndTilesOfCpp) {
    std::vector<glm::dvec3> positions(300);
    for (int i = 0; i < 300; ++i) positions[i] = {1e9 + i * 0.7, 0, -i * 0.3};
    std::vector<float> heights(300);
    std::vector<glm::vec3> normals(300);
    require(
        tafoni_ground_sample(ground.get(), &positions[0].x, 300, 2, nullptr, heights.data(), &normals[0].x));
    for (int i = 0; i < 300; ++i) {
        const SurfacePoint point = terrain->sample(positions[i], 2);
        ASSERT_TRUE(heights[i] == point.height && normals[i] == point.normal) << i;
    }
    const TileKey key = {terrain->level_for(8), -3, 2};
    const auto tile = data_from(tafoni_ground_tile, ground.get(), key.level, key.x, key.z);
    EXPECT_TRUE(has_bytes_of(tafoni_data_grid(tile.get(), 0)->samples, terrain->tile(key)->heights));
    const auto look = data_from(tafoni_ground_look, ground.get(), key.level, key.x, key.z);
    EXPECT_TRUE(has_bytes_of(tafoni_data_grid(look.get(), 1)->samples, terrain->look(key).color));
}

TEST_F(GroundHandle, RefusesWhatIsNotThere) {
    const auto planet = ground_of("planet");
    for (const tafoni_ground* each : {ground.get(), planet.get()}) {
        tafoni_data* none = nullptr;
        for (const auto get : {tafoni_ground_tile, tafoni_ground_look}) {
            for (const int level : {-1, 99}) EXPECT_EQ(get(each, level, 0, 0, &none), TAFONI_BAD_VALUE);
            EXPECT_EQ(get(each, 3, INT64_MIN, INT64_MAX, &none), TAFONI_BAD_VALUE);
        }
        float height = 0;
        for (const double spacing : {-1.0, double{NAN}}) {
            EXPECT_EQ(
                tafoni_ground_sample(each, Triple{1, 2, 3}.data(), 1, spacing, nullptr, &height, nullptr),
                TAFONI_BAD_VALUE);
        }
        expect_refusal(tafoni_ground_sample(each, Triple{NAN}.data(), 1, 1, nullptr, &height, nullptr),
                       "finite");
        expect_refusal(tafoni_ground_model(each, 0, nullptr, &none), "no stones");
    }
    tafoni_ground* none = nullptr;
    expect_refusal(tafoni_result_ground(result_of("fill").get(), &none), "no ground");
}

TEST_F(GroundHandle, StreamsThePiecesOfCpp) {
    const std::array<tafoni_setting, 2> settings = {{{"horizon", "2km"}, {"workers", "1"}}};
    const auto streamer = owned(tafoni_streamer_free, tafoni_streamer_new, ground.get(), settings.data(), 2);
    double distance = 0;
    const Triple down = {0, -1, 0};
    expect_refusal(tafoni_streamer_cast_ray(streamer.get(), down.data(), down.data(), &distance), "no frame");

    const double eye = terrain->sample({0, 0, 0}, 1).height + 3000;
    const tafoni_camera camera = {{0, eye, 0}, {0, -1, 0}, {0, 0, -1}, 50, 64, 48};
    const tafoni_frame* frame = nullptr;
    expect_refusal(tafoni_streamer_set(streamer.get(), "texel", 0), "above 0");
    require(tafoni_streamer_set(streamer.get(), "texel", 0.5));
    const auto cancelled = owned(tafoni_context_free, tafoni_context_new);
    tafoni_context_cancel(cancelled.get());
    EXPECT_EQ(tafoni_streamer_settle(streamer.get(), &camera, cancelled.get(), &frame), TAFONI_CANCELLED);
    require(tafoni_streamer_settle(streamer.get(), &camera, nullptr, &frame));
    Streamer own(terrain, {.workers = 1, .horizon = 2000});
    const Frame& expected = own.settle({.eye = {0, eye, 0},
                                        .forward = {0, -1, 0},
                                        .up = {0, 0, -1},
                                        .field_of_view = 50,
                                        .width = 64,
                                        .height = 48,
                                        .texel = 0.5});
    ASSERT_EQ(frame->piece_count, expected.pieces.size());
    ASSERT_GT(frame->piece_count, 0);
    for (std::size_t i = 0; i < frame->piece_count; ++i) {
        const tafoni_piece& piece = *tafoni_streamer_piece(streamer.get(), i);
        EXPECT_TRUE(has_bytes_of(piece.tile->positions->samples, expected.pieces[i].tile->positions));
        EXPECT_TRUE(has_bytes_of(piece.weights, expected.pieces[i].weights));
    }
    require(tafoni_streamer_cast_ray(streamer.get(), camera.eye, down.data(), &distance));
    EXPECT_EQ(distance, cast_ray(expected, {0, eye, 0}, {0, -1, 0}));
}

TEST_F(GroundHandle, StreamsOnTheCallersThreads) {
    const std::array<tafoni_setting, 2> settings = {{{"horizon", "2km"}, {"workers", "0"}}};
    const auto streamer = owned(tafoni_streamer_free, tafoni_streamer_new, ground.get(), settings.data(), 2);
    const tafoni_camera camera = {{0, 9000, 0}, {0, -1, 0}, {0, 0, -1}, 50, 32, 32};
    const tafoni_frame* frame = nullptr;
    require(tafoni_streamer_update(streamer.get(), &camera, &frame));
    EXPECT_FALSE(frame->is_settled);
    for (int frames = 0; frames < 500 && !frame->is_settled; ++frames) {
        bool has_worked = false;
        require(tafoni_streamer_work(streamer.get(), &has_worked));
        require(tafoni_streamer_update(streamer.get(), &camera, &frame));
    }
    EXPECT_TRUE(frame->is_settled);
    EXPECT_LE(frame->coarseness, 1);
    const tafoni_camera blank = {};
    EXPECT_EQ(tafoni_streamer_update(streamer.get(), &blank, &frame), TAFONI_BAD_VALUE);
}

TEST_F(GroundHandle, ACallerWhoFollowsTheAddedAndDroppedTilesHoldsAllThatIsDrawnAndLittleMore) {
    const std::array<tafoni_setting, 3> settings = {
        {{"memory", "64MB"}, {"horizon", "2km"}, {"materials", "true"}}};
    const auto streamer = owned(tafoni_streamer_free, tafoni_streamer_new, ground.get(), settings.data(), 3);
    std::set<TileKey> held;
    const auto key_of = [](const auto* tile) { return TileKey{tile->level, tile->x, tile->z}; };
    int drops = 0;
    for (int step = 0; step < 30; ++step) {
        const tafoni_camera camera = {{9000.0 * step, 6000, 0}, {0, -1, 0}, {0, 0, -1}, 50, 400, 400};
        const tafoni_frame* frame = nullptr;
        require(tafoni_streamer_settle(streamer.get(), &camera, nullptr, &frame));
        for (std::size_t i = 0; const tafoni_tile_mesh* tile = tafoni_streamer_added(streamer.get(), i);
             ++i) {
            ASSERT_TRUE(held.insert(key_of(tile)).second);
            const auto* weights = static_cast<const std::uint8_t*>(tile->materials->samples);
            ASSERT_EQ(std::accumulate(weights, weights + tile->materials->channels, 0), 255);
        }
        for (std::size_t i = 0; const tafoni_tile_key* key = tafoni_streamer_dropped(streamer.get(), i);
             ++i, ++drops)
            ASSERT_EQ(held.erase(key_of(key)), 1);
        for (std::size_t i = 0; const tafoni_piece* piece = tafoni_streamer_piece(streamer.get(), i); ++i)
            ASSERT_TRUE(held.contains(key_of(piece->tile)) &&
                        (!piece->parent || held.contains(key_of(piece->parent))));
        ASSERT_LE(std::ssize(held), frame->tiles);
    }
    EXPECT_GT(drops, 20);
}

TEST(GroundSurvey, FindsTheSeasDepthOverItsBed) {
    const auto ground = ground_of("terrain", {{"sea-level", "9000"}});
    const std::array<double, 6> points = {0, 0, 0, 640, 0, -64};
    const auto survey = data_from(tafoni_ground_survey, ground.get(), points.data(), 2, 8, nullptr);
    std::array<float, 2> beds = {};
    require(tafoni_ground_sample(ground.get(), points.data(), 2, 8, nullptr, beds.data(), nullptr));
    for (int i = 0; i < 2; ++i)
        EXPECT_NEAR(static_cast<const double*>(tafoni_data_column(survey.get(), 1)->values)[i],
                    9000 - beds[i], 0.01);
    const auto biome = static_cast<const std::int64_t*>(tafoni_data_column(survey.get(), 2)->values)[0];
    EXPECT_STREQ(tafoni_data_fact(survey.get(), biome)->name, "sea");
}

TEST(Stones, AreTheSameInAFrameAndInAQuery) {
    const auto ground = ground_of("terrain", {{"scatter", "boulders"}, {"size", "200"}, {"samples", "33"}});
    const double* place = tafoni_ground_describe(ground.get())->place;
    const auto near = data_from(tafoni_ground_stones, ground.get(), place, 100, 1, 100, nullptr);
    const tafoni_placements& stones = *tafoni_data_placements(near.get());
    ASSERT_GT(stones.count, 0);

    const tafoni_setting horizon = {"horizon", "200"};
    const auto streamer = owned(tafoni_streamer_free, tafoni_streamer_new, ground.get(), &horizon, 1);
    const double* largest = stones.positions;
    const tafoni_camera camera = {
        {largest[0], largest[1] + 30, largest[2]}, {0, -1, 0}, {0, 0, -1}, 50, 200, 200};
    const tafoni_frame* frame = nullptr;
    require(tafoni_streamer_settle(streamer.get(), &camera, nullptr, &frame));
    const auto drawn = data_from(tafoni_streamer_stones, streamer.get());
    const tafoni_placements& shown = *tafoni_data_placements(drawn.get());
    EXPECT_THAT(std::vector(shown.ids, shown.ids + shown.count), testing::Contains(stones.ids[0]));
}

}  // namespace
}  // namespace tafoni::test
