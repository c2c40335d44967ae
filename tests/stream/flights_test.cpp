// Whole flights, checked frame by frame for cracks and popping.
#include <tafoni/core/random.h>
#include <tafoni/planet/planet.h>
#include <tafoni/terrain/terrain.h>

#include "stream/views.h"
#include "support/hash.h"
#include "support/stream_checks.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <map>
#include <thread>

namespace tafoni::test {
namespace {

/// In mesh cells. Rounding a vertex to floats moves it by less.
constexpr double max_gap = 1e-3;
constexpr double flight_horizon = 20000;

struct FlightStats {
    int late_frames = 0;
    int blending_frames = 0;
    Frame last;
};

/// `tiles_after(frame)` is the number of tiles to make before the next frame.
FlightStats fly(const std::shared_ptr<const Surface>& surface, int frames,
                const std::function<View(int)>& view_at, const std::function<int(int)>& tiles_after) {
    Streamer streamer(surface, {.workers = 0, .horizon = flight_horizon});
    FlightStats stats = {.last = streamer.settle(view_at(0))};
    EXPECT_LT(check_frame({}, stats.last, view_at(0), surface->datum(), flight_horizon).gap, max_gap);
    for (int i = 1; i < frames && !testing::Test::HasFailure(); ++i) {
        const Frame& frame = streamer.update(view_at(i));
        const FrameReport findings =
            check_frame(stats.last, frame, view_at(i), surface->datum(), flight_horizon);
        EXPECT_LT(findings.gap, max_gap) << "frame " << i;
        EXPECT_LE(findings.jump, 1) << "frame " << i;
        stats.late_frames += frame.coarseness > 1 ? 1 : 0;
        stats.blending_frames += findings.jump > 0.05 ? 1 : 0;
        stats.last = frame;
        for (int tile = 0; tile < tiles_after(i); ++tile) streamer.work();
    }
    return stats;
}

/// Long runs of frames without a new tile, and then bursts.
int tiles_in_bursts(int frame) {
    return frame % 40 < 25 ? 0 : static_cast<int>(Random(1).bits(frame) % 6);
}

class OverTerrain : public testing::Test {
protected:
    /// A camera that weaves and looks about, low over a scenic place.
    [[nodiscard]] View view_at(int frame) const {
        glm::dvec3 eye = {start.x + 300 * std::sin(frame / 40.0), 0, start.y - 25.0 * frame};
        eye.y = terrain->sample(eye, 64).height + 150;
        return small_view(eye, {std::sin(frame / 25.0), -0.3, -std::cos(frame / 25.0)});
    }

    std::shared_ptr<const Terrain> terrain = std::make_shared<Terrain>(TerrainParams{.seed = 3});
    glm::dvec2 start = terrain->choose_window({.samples = Extent<int>{2, 2}}).origin;
};

TEST_F(OverTerrain, HasNoGapAndNoJump) {
    const FlightStats stats = fly(
        terrain, 120, [&](int i) { return view_at(i); }, [](int) { return 100; });
    EXPECT_GT(stats.blending_frames, 60);
}

TEST_F(OverTerrain, NorWhenTilesAreLate) {
    const FlightStats stats = fly(
        terrain, 160, [&](int i) { return view_at(i); }, tiles_in_bursts);
    EXPECT_GT(stats.late_frames, 40);
    EXPECT_GT(stats.blending_frames, 60);
}

TEST_F(OverTerrain, TheCheckerSeesGapsAndJumps) {
    Streamer streamer(terrain, {.workers = 0, .horizon = flight_horizon});
    const View view = view_at(0);
    const Frame intact = streamer.settle(view);
    const auto is_seen = [](const Piece& piece) {
        return piece.in_view && piece.parent && piece.weights[0] == 1;
    };
    const auto index = std::ranges::find_if(intact.pieces, is_seen) - intact.pieces.begin();

    Frame holed = intact;
    holed.pieces.erase(holed.pieces.begin() + index);
    EXPECT_GT(check_frame(intact, holed, view, {}, INFINITY).gap, 1);
    Frame torn = intact;
    for (Piece& piece : torn.pieces) piece.weights = {1, 1, 1, 1};
    EXPECT_GT(check_frame(intact, torn, view, {}, flight_horizon).gap, 10 * max_gap);
    View coarse = view;
    coarse.error = coarse.texel = 50;
    EXPECT_GT(check_frame(intact, streamer.settle(coarse), view, {}, flight_horizon).jump, 2);
}

/// Descends from orbit to 100 m above a corner of sheet 0, and waits there.
FlightStats descend(const PlanetParams& params, int corner_i, int corner_j, int frames) {
    const auto planet = std::make_shared<Planet>(params);
    const glm::dvec3 up = glm::normalize(planet->patch({0, 0, corner_i, corner_j, 1, 1}).positions(0, 0));
    const glm::dvec3 side = glm::normalize(glm::cross(up, {1, 2, 3}));
    const auto view_at = [&](int frame) {
        const double height = 100 * std::pow(params.radius / 50, std::max(1 - 1.4 * frame / frames, 0.0));
        const double ground = std::max(planet->sample(up, height / 8).height, 0.0F);
        View view =
            small_view(up * (params.radius + ground + height) + side * (height / 4), -up - side / 4.0);
        view.up = side;
        return view;
    };
    return fly(planet, frames, view_at, [](int frame) { return frame % 20 < 12 ? 0 : 4; });
}

void expect_whole_sphere(const Frame& frame) {
    double roots = 0;
    for (const Piece& piece : frame.pieces) roots += std::ldexp(1.0 / 16, -2 * piece.tile->key.level);
    EXPECT_EQ(roots, planet_sheets);
}

TEST(DownToAPlanet, HasNoGapAndNoJumpWhereFiveSheetsMeet) {
    const FlightStats stats = descend({.seed = 2, .method = PlanetMethod::fractal, .ocean = 0.05}, 0, 0, 360);
    EXPECT_GE(finest_level_of(stats.last), 12);
    EXPECT_GT(stats.late_frames, 20);
    expect_whole_sphere(stats.last);
}

TEST(DownToAPlanet, NorOnErodedLandWhereThreeDo) {
    const FlightStats stats = descend({.seed = 2, .radius = 200000, .ocean = 0.05}, 1, 1, 240);
    EXPECT_GE(finest_level_of(stats.last), 7);
    expect_whole_sphere(stats.last);
}

std::map<TileKey, std::uint64_t> hashes_of(const Frame& frame) {
    std::map<TileKey, std::uint64_t> hashes;
    for (const Piece& piece : frame.pieces) {
        const auto [entry, is_new] = hashes.try_emplace(piece.tile->key, empty_hash);
        if (!is_new) continue;
        add_bytes(entry->second, std::span(&piece.tile->origin, 1));
        add_bytes(entry->second, piece.tile->positions);
        add_bytes(entry->second, piece.tile->targets);
        add_bytes(entry->second, piece.tile->color);
        add_bytes(entry->second, piece.tile->normals);
    }
    return hashes;
}

/// Tracks every tile that has appeared in a frame and is still alive.
class LiveTiles {
public:
    std::size_t bytes_with(const Frame& frame) {
        for (const Piece& piece : frame.pieces) tiles_[piece.tile.get()] = piece.tile;
        std::erase_if(tiles_, [](const auto& entry) { return entry.second.expired(); });
        const TileMesh& any = *frame.pieces.at(0).tile;
        return tiles_.size() * 2 *
               (any.positions.size() * sizeof(glm::vec3) + any.color.size() * sizeof(Pixel));
    }

private:
    std::map<const TileMesh*, std::weak_ptr<const TileMesh>> tiles_;
};

TEST(AThousandKilometresAndBack, GivesTheSameTilesWithinTheBudget) {
    constexpr std::size_t budget = 80 << 20;
    Streamer streamer(std::make_shared<Terrain>(TerrainParams{}, 32 << 20), {budget, 3, 50000});
    const auto view_at = [](int kilometres) {
        return small_view({1000.0 * kilometres, 6000, 0}, {1, -0.5, 0});
    };
    const auto at_first = hashes_of(streamer.settle(view_at(0)));
    const std::weak_ptr<const TileMesh> left_behind = streamer.settle(view_at(0)).pieces.front().tile;
    LiveTiles live_tiles;
    for (int step = 0; step <= 500; ++step) {
        const View view = view_at(4 * std::min(step, 500 - step));
        const Frame& frame = step % 50 == 0 ? streamer.settle(view) : streamer.update(view);
        ASSERT_LE(frame.bytes, budget);
        ASSERT_LE(live_tiles.bytes_with(frame), budget);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    EXPECT_TRUE(left_behind.expired());
    int compared = 0;
    for (const auto& [key, hash] : hashes_of(streamer.settle(view_at(0)))) {
        if (!at_first.contains(key)) continue;
        EXPECT_EQ(hash, at_first.at(key)) << key.level << " " << key.x << " " << key.z;
        ++compared;
    }
    EXPECT_GE(compared, 0.9 * at_first.size());
}

}  // namespace
}  // namespace tafoni::test
