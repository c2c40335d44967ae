// Times planets against noise libraries and terrain, on one thread. The cases are interleaved, and each keeps
// its best time.
#include "fast_noise.h"
#include "status.h"
#include "timing.h"

#include <tafoni/core/simd.h>
#include <tafoni/planet/layers.h>
#include <tafoni/terrain/terrain.h>

#include <fmt/format.h>
#include <libnoise/noise.h>

namespace tafoni::bench {
namespace {

constexpr int octaves = 12;
constexpr int rounds = 9;
constexpr int sphere_level = 9;
constexpr int map_pixels = 2048;
/// Tiles are timed at this many locations, since seams and seas do not cost the same as plain land.
constexpr int tile_count = 12;

struct PlanetCase {
    std::string name;
    std::function<void()> run;
    double seconds = INFINITY;
};

/// Times the cases, and prints each one's time and the first case's time divided by it.
void compare(std::string_view title, std::vector<PlanetCase> cases) {
    for (int round = 0; round < rounds; ++round) {
        for (PlanetCase& timed : cases) timed.seconds = std::min(timed.seconds, seconds_of(timed.run));
    }
    fmt::print("{}\n", title);
    for (const PlanetCase& timed : cases)
        fmt::print("{:>10.1f} ms {:>8.3f}  {}\n", 1000 * timed.seconds, cases[0].seconds / timed.seconds,
                   timed.name);
}

/// Both sides write to memory that is already mapped. FastNoise2 is given precomputed positions.
void compare_spheres() {
    const PlanetParams params = {.method = PlanetMethod::fractal};
    const Planet built(params);
    Sphere sphere = built.sphere(sphere_level);
    std::array<std::vector<float>, 3> points;
    for (const glm::vec3& position : sphere.positions) {
        for (int axis = 0; axis < 3; ++axis) points[axis].push_back(position[axis] * 1e-4F);
    }
    const auto fill = [&](const Planet& planet) {
        planet.sphere(sphere_level, sphere.heights, sphere.positions, one_thread());
    };
    std::vector<PlanetCase> cases = {
        {"fractal, from the seed", [&] { fill(Planet(params, 0, one_thread())); }},
        {"fractal, with its base built", [&] { fill(built); }}};
    for (const auto& noise : FastNoise::installed(octaves))
        cases.push_back({"FastNoise2 " + noise->path(), [&, noise] { noise->fill(points, sphere.heights); }});
    compare("A sphere of 2.6 million vertices", cases);
}

void compare_maps() {
    const Projection map = equirectangular(map_pixels);
    const auto ours = [&] {
        const Planet planet({}, Planet::default_cache_bytes, one_thread());
        read_whole(height_raster(planet, map), one_thread());
        read_whole(color_raster(planet, map), one_thread());
    };
    Grid<glm::dvec3> directions(map.width, map.height);
    map.directions(0, 0, {0, 0}, directions.view());
    Grid<float> heights(map.width, map.height);
    const auto theirs = [&] {
        noise::module::Perlin perlin;
        perlin.SetOctaveCount(octaves);
        std::ranges::transform(directions, heights.begin(), [&](const glm::dvec3& at) {
            return static_cast<float>(perlin.GetValue(at.x, at.y, at.z));
        });
    };
    compare("Maps of 2048 x 1024",
            {{"the default planet, with heights and colours", ours}, {"libnoise, heights alone", theirs}});
}

/// Each tile starts from an empty cache, `depth` levels below the planet's base.
void compare_tiles(const Planet& planet, int depth) {
    const auto random_index = [](int attempt, int axis, std::int64_t count) {
        return static_cast<std::int64_t>(Random(1).bits(attempt, axis) % count);
    };
    const std::int64_t side = std::int64_t{1} << depth;
    std::vector<TileKey> keys;
    for (int attempt = 0; std::ssize(keys) < tile_count; ++attempt) {
        const TileKey key = {depth, random_index(attempt, 0, planet_sheets * side),
                             random_index(attempt, 1, side)};
        if (planet.tile(key)->heights(0, 0) > 0) keys.push_back(key);
    }
    const auto ours = [&] {
        for (const TileKey& key : keys)
            std::ignore = planet.with_cache(Planet::default_cache_bytes).tile(key);
    };
    const auto terrain_at = [&](int level) {
        return [&, level] {
            for (const TileKey& key : keys) std::ignore = Terrain({}).tile({level, key.x, key.z});
        };
    };
    const int matching_level = Terrain({}).level_for(1.2 * planet.spacing(depth));
    compare(
        fmt::format("{} cold tiles on land, {:.3g} m between vertices", tile_count, planet.spacing(depth)),
        {{"planet", ours},
         {fmt::format("terrain, also {} levels down", depth), terrain_at(depth)},
         {"terrain, at the nearest spacing", terrain_at(matching_level)}});
}

void run() {
    fmt::print("{}; the ratio is the first case's time over this one's\n", active_simd());
    compare_spheres();
    compare_maps();
    const Planet planet({});
    for (const int depth : {5, 10, 15}) compare_tiles(planet, depth);
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
