// What a streamer gives a renderer for standing on the ground: materials, water, and what hills hide.
#include <tafoni/stream/streamer.h>
#include <tafoni/terrain/layers.h>

#include "stream/horizon_map.h"
#include "terrain/rasters.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <set>

namespace tafoni {
namespace {

class StandingView : public testing::Test {
protected:
    const Frame& stand_at(PlaceKind place, double clearance) {
        const Window window = terrain->choose_window({.size = Extent<double>{512, 512}, .place = place});
        eye = {window.origin.x + 256, 0, window.origin.y + 256};
        eye.y = terrain->sample(eye, 1).height + clearance;
        return streamer.settle({.eye = eye, .width = 320, .height = 180});
    }

    std::shared_ptr<const Terrain> terrain = std::make_shared<const Terrain>(TerrainParams{.seed = 4});
    Streamer streamer = Streamer(terrain, {.horizon = 20000, .finest_spacing = 1, .materials = true});
    glm::dvec3 eye = {0, 0, 0};
};

TEST_F(StandingView, TilesCarryTheExportedMaterials) {
    const Frame& frame = stand_at(PlaceKind::river, 10);
    const TileMesh& tile =
        *std::ranges::max(frame.pieces, {}, [](const Piece& piece) { return piece.tile->key.level; }).tile;
    const double spacing = terrain->spacing(tile.key.level);
    const Window window = {glm::dvec2(tile.key.x, tile.key.z) * (256 * spacing), spacing, 257, 257};
    const Grid<float> heaviest = read_whole(terrain::dominant_material_map({*terrain, window}).indices);
    std::set<int> seen;
    for (int row = 0; row <= mesh_cells; ++row) {
        for (int column = 0; column <= mesh_cells; ++column) {
            const MaterialWeights& weights = tile.materials(column, row);
            const auto exported = static_cast<int>(heaviest(2 * column, 2 * row));
            ASSERT_EQ(weights[exported], std::ranges::max(weights));
            seen.insert(exported);
        }
    }
    EXPECT_GT(seen.size(), 1);
}

/// The shares of the deep vertices at which water moves, and at which the surface is lower downstream.
glm::dvec2 moving_and_falling(const Frame& frame, const glm::dvec3& eye) {
    glm::dvec3 counts(0);
    for (const Piece& piece : frame.pieces) {
        const TileMesh& tile = *piece.tile;
        if (tile.water.size() == 0 || glm::distance(eye, piece.low) > 200) continue;
        for (int i = 0; i < 24 * 24; ++i) {
            const glm::ivec2 at = piece.first + 4 + glm::ivec2(i % 24, i / 24);
            const Pixel code = tile.water(at.x, at.y);
            const glm::vec2 current = {code.red - 128, code.blue - 128};
            if (code.alpha < 24) continue;
            counts.z += 1;
            if (current == glm::vec2(0)) continue;
            const glm::ivec2 next = at + glm::ivec2(glm::round(2.0F * glm::normalize(current)));
            counts += glm::dvec3(1, tile.positions(next.x, next.y).y < tile.positions(at.x, at.y).y, 0);
        }
    }
    EXPECT_GT(counts.z, 100);
    return glm::dvec2(counts) / counts.z;
}

TEST_F(StandingView, RiversFlowDownhillAndLakesAreStill) {
    const Frame& river = stand_at(PlaceKind::river, 10);
    EXPECT_GT(moving_and_falling(river, eye).y, 0.7);
    const Frame& lake = stand_at(PlaceKind::lake, 60);
    EXPECT_LT(moving_and_falling(lake, eye).x, 0.02);
}

TEST_F(StandingView, TheSkylineHidesMuchAndNothingThatARaySees) {
    const Frame& frame = stand_at(PlaceKind::valley, 2);
    const stream::HorizonMap skyline(frame, eye, terrain->datum());
    int in_view = 0;
    int hidden = 0;
    for (const Piece& piece : frame.pieces) {
        in_view += piece.in_view ? 1 : 0;
        if (!piece.in_view || !skyline.hides(piece)) continue;
        ++hidden;
        for (int i = 0; i < 9; ++i) {
            const glm::dvec3 ray = piece.vertex(1 + i % 3 * 15, 1 + i / 3 * 15) - eye;
            ASSERT_LT(cast_ray(frame, eye, glm::normalize(ray)).value_or(INFINITY), 0.999 * glm::length(ray));
        }
    }
    EXPECT_GT(hidden, in_view / 10);
}

TEST(StreamingBudget, ChargesTilesOnlyForTheStonesThatTheyHave) {
    const auto terrain = std::make_shared<const Terrain>(TerrainParams{.method = TerrainMethod::fractal});
    ScatterLayer layer = {.sizes = {.size = {0.5, 1}, .density = 4000, .reference_size = 0.5}};
    layer.look.shapes = 1;
    const glm::dvec3 eye = {0, terrain->sample({0, 0, 0}, 1).height + 2, 0};
    constexpr std::size_t budget = std::size_t{240} << 20;
    Streamer streamer(
        terrain, {.memory_budget = budget, .finest_spacing = 0.1, .scatter = Scatter({0, {layer}}, terrain)});
    const Frame& frame = streamer.settle({.eye = eye, .width = 320, .height = 180});
    EXPECT_LE(frame.coarseness, 1);
    EXPECT_LE(frame.bytes, budget);
    EXPECT_LT(frame.bytes / frame.tiles, std::size_t{1200} << 10);
}

}  // namespace
}  // namespace tafoni
