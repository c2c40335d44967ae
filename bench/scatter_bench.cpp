// Times the scattering of stones and asteroids, on one thread.
#include "status.h"
#include "timing.h"

#include <tafoni/planet/planet.h>
#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/stream/streamer.h>
#include <tafoni/terrain/terrain.h>

#include "stream/tile_mesh.h"
#include "stream/tile_stones.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <map>

namespace tafoni::bench {
namespace {

/// Prints the item count and the best time per item of three rounds. `set_up()` returns a fresh function to
/// time, which returns the number of items that it found.
template <class SetUp>
void print_cost(const SetUp& set_up) {
    double best = INFINITY;
    std::size_t found = 0;
    for (int round = 0; round < 3; ++round) {
        const auto work = set_up();
        best = std::min(best, seconds_of([&] { found = work(); }));
    }
    fmt::print("{:>10} {:>6.2f}", found, 1e6 * best / static_cast<double>(found));
}

void print_costs() {
    ScatterLayer layer = scatter_layer("boulders");
    layer.rules = {.slope = {0, 90}, .water = {-no_scatter_limit, no_scatter_limit}, .patchiness = 0};
    layer.look.shapes = 1;
    const auto terrain = std::make_shared<const Terrain>(TerrainParams{.method = TerrainMethod::fractal});
    const Belt belt({});
    fmt::print("Count, and microseconds each, in regions of three sizes\n");
    for (const double offset : {0.0, 1e9, 1e12}) {
        fmt::print("stones at {:<8g}   ", offset);
        for (const double side : {128.0, 384.0, 1024.0}) {
            print_cost([&] {
                return [=, scatter = Scatter({1, {layer}}, terrain)] {
                    return scatter
                        .stones_in({{offset, offset}, {offset + side, offset + side}}, {0, INFINITY},
                                   one_thread())
                        .size();
                };
            });
        }
        fmt::print("\nasteroids at {:<8g}", offset);
        for (const double side : {8e3, 16e3, 32e3}) {
            print_cost([&] {
                return [=] {
                    return belt
                        .asteroids_in(glm::dvec3(offset), glm::dvec3(offset + side), {0, INFINITY},
                                      one_thread())
                        .size();
                };
            });
        }
        fmt::print("\n");
    }
}

/// The tiles that the viewer draws for a camera at eye height at `land.place`, and all their ancestors.
std::map<TileKey, stream::MeasuredTile> visible_tiles(const Land& land, double finest_spacing) {
    const Datum datum = land.surface->datum();
    const glm::dvec3 up = datum.vertical_at(land.place);
    const View view = {.eye = datum.at_height(land.place, land.surface->sample(land.place, 0.1).height + 1.7),
                       .forward = glm::cross(up, {1, 0, 0}),
                       .up = up,
                       .field_of_view = 52,
                       .width = 1280,
                       .height = 720,
                       .error = 2,
                       .texel = 3.5};
    Streamer streamer(land.surface, {.workers = 0, .finest_spacing = finest_spacing});
    std::map<TileKey, stream::MeasuredTile> tiles;
    for (const Piece& piece : streamer.settle(view).pieces) {
        for (TileKey key = piece.tile->key; key.level >= 0; key = {key.level - 1, key.x >> 1, key.z >> 1})
            tiles[key];
    }
    return tiles;
}

/// Compares the time to mesh each tile with the time to add its stones. Each surface is new, so that both
/// start from cold caches.
void print_tiles(std::string_view name, const std::string& preset, const std::function<Land()>& make_land) {
    const ScatterParams params = {1, {scatter_layer(preset)}};
    Land land = make_land();
    const Scatter scout(params, land.surface);
    land.place = scout.stony_place(land.place, 50);
    auto tiles = visible_tiles(land, scout.sizes().low / stone_samples / 2);

    const stream::TileSource bare = {make_land().surface};
    const Scatter scatter(params, bare.surface);
    double mesh_seconds = 0;
    double stone_seconds = 0;
    std::vector<double> ratios;
    std::size_t stones = 0;
    for (auto& entry : tiles) {
        const TileKey key = entry.first;
        stream::MeasuredTile& tile = entry.second;
        const TileMesh* parent = key.level > 0 ? &tiles.at({key.level - 1, key.x >> 1, key.z >> 1}) : nullptr;
        const double mesh_time = seconds_of([&] { tile = stream::make_tile(bare, key, parent); });
        const TileLook look = bare.surface->look(key);
        const double stone_time = seconds_of([&] { stream::add_stones(scatter, look, parent, tile); });
        if (stone_samples * bare.surface->spacing(key.level) > scatter.sizes().high) continue;
        mesh_seconds += mesh_time;
        stone_seconds += stone_time;
        ratios.push_back(stone_time / mesh_time);
        stones += tile.stones.size();
    }
    const auto count = static_cast<double>(ratios.size());
    fmt::print("{:<8} {:<11}{:>4}{:>8.0f}{:>11.2f}{:>11.2f}{:>7.2f}{:>8.2f}{:>7.2f}\n", name, preset,
               ratios.size(), static_cast<double>(stones) / count, 1e3 * mesh_seconds / count,
               1e3 * stone_seconds / count, stone_seconds / mesh_seconds, median(ratios),
               std::ranges::max(ratios));
}

void run() {
    print_costs();
    const auto terrain = [] {
        const auto made = std::make_shared<const Terrain>(TerrainParams{});
        const glm::dvec2 scenic =
            Terrain(TerrainParams{}).choose_window({.samples = Extent<int>{2, 2}}).origin;
        return Land{made, {scenic.x, 0, scenic.y}};
    };
    const Planet world({});
    const auto planet = [&] {
        return Land{std::make_shared<const Planet>(world.with_cache(Planet::default_cache_bytes)),
                    direction_of(world.scenic_place())};
    };
    fmt::print("\nsurface  preset    tiles  stones  ground ms  stones ms  ratio  median  worst\n");
    for (const char* preset : {"boulders", "scree", "riverbed", "vegetation"}) {
        print_tiles("terrain", preset, terrain);
        print_tiles("planet", preset, planet);
    }
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
