// A streamer that goes over to an edited surface makes only the tiles that changed, and ends as a new one
// would.
#include <tafoni/planet/planet.h>
#include <tafoni/terrain/terrain.h>

#include "stream/views.h"
#include "support/errors.h"

#include <map>

namespace tafoni::test {
namespace {

using Tiles = std::map<TileKey, std::shared_ptr<const TileMesh>>;

Tiles tiles_of(const Frame& frame) {
    Tiles tiles;
    for (const Piece& piece : frame.pieces) tiles[piece.tile->key] = piece.tile;
    return tiles;
}

template <class World>
void expect_local_replacement(const World& world, const Landmark& landmark, const View& view) {
    const auto before = std::make_shared<const World>(world);
    ScatterParams stones = {.layers = {{}}};
    stones.layers[0].sizes.size = {1, 3};
    stones.layers[0].sizes.density = 30;
    stones.layers[0].look.shapes = 1;
    Streamer streamer(before, {.workers = 0, .horizon = 3000, .scatter = Scatter(stones, before)});
    const Tiles old = tiles_of(streamer.settle(view));

    const Edited<World> edit = world.with_landmarks({landmark});
    const auto after = std::make_shared<const World>(edit.surface);
    streamer.replace(after, edit.changed);
    EXPECT_TRUE(streamer.update(view).is_replacing);
    EXPECT_EQ(tiles_of(streamer.update(view)), old);
    const Tiles edited = tiles_of(streamer.settle(view));

    Streamer fresh(after, {.workers = 0, .horizon = 3000, .scatter = Scatter(stones, after)});
    const Tiles expected = tiles_of(fresh.settle(view));
    ASSERT_EQ(edited.size(), expected.size());
    std::size_t kept = 0;
    int differing = 0;
    for (const auto& [key, tile] : expected) {
        EXPECT_TRUE(edited.at(key)->positions == tile->positions && edited.at(key)->color == tile->color);
        EXPECT_EQ(edited.at(key)->stones.size(), tile->stones.size());
        if (!old.contains(key)) continue;
        kept += edited.at(key) == old.at(key) ? 1 : 0;
        differing += old.at(key)->positions == tile->positions ? 0 : 1;
    }
    EXPECT_GT(kept, expected.size() / 2);
    EXPECT_GT(differing, 0);
}

TEST(StreamedEdits, RemakeOnlyTheTilesThatTheyTouch) {
    const Terrain terrain({.method = TerrainMethod::fractal, .sea_level = -2000});
    const glm::dvec3 place = {5300, 0, 7700};
    const View view = small_view({place.x, terrain.sample(place, 1).height + 20, place.z + 80});
    expect_local_replacement(terrain, {.at = {place.x, place.z}, .size = {20}, .margin = 10}, view);

    Streamer streamer(std::make_shared<const Terrain>(terrain), {.workers = 0});
    EXPECT_THAT([&] { streamer.replace(nullptr, {}); }, fails_with(ErrorKind::bad_value, "new streamer"));
}

TEST(StreamedEdits, AndSoOnAPlanet) {
    const Planet planet({.method = PlanetMethod::fractal, .radius = 50'000, .ocean = 0});
    const glm::dvec3 up = direction_of({10, 20});
    View view =
        small_view(up * (50'000.0 + planet.sample(up, 1).height + 20), glm::dvec3(0, 1, 0) - 0.6 * up);
    view.up = up;
    expect_local_replacement(planet, {.at = {10.06, 20}, .size = {20}, .margin = 10}, view);
}

}  // namespace
}  // namespace tafoni::test
