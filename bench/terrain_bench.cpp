// The cases of the terrain benchmark: tiles, windows, point samples and file writing, with their baselines.
#include "cases.h"
#include "fast_noise.h"
#include "platform/disk.h"
#include "platform/utf8.h"
#include "timing.h"

#include <tafoni/io/write.h>
#include <tafoni/terrain/layers.h>

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <libnoise/noise.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <tuple>

namespace tafoni::bench {
namespace {

constexpr int octaves = 12;
/// The spacing of level 12, so that Tafoni too has twelve octaves of detail over its base.
constexpr double spacing = 64;
constexpr int tile_side = tile_cells + 1;
constexpr int window_side = 4097;

using Buffer = std::shared_ptr<Grid<float>>;

double squared(int side) {
    return static_cast<double>(side) * side;
}

Terrain uncached(TerrainMethod method) {
    return Terrain({.method = method}, 0);
}

Window window_for(std::int64_t round, int side) {
    return {{static_cast<double>(round * (side - 1)) * spacing, 0}, spacing, side, side};
}

/// Adds memcpy and the noise libraries. All write to memory that is already mapped, as Tafoni's windows do.
void add_baselines(std::vector<TerrainCase>& cases, const std::string& job, const Buffer& out) {
    const int side = out->width();
    cases.push_back(
        {job, "memcpy", squared(side), [out, from = std::make_shared<Grid<float>>(*out)](std::int64_t) {
             std::memcpy(out->data(), from->data(), out->size() * sizeof(float));
         }});
    for (const auto& noise : FastNoise::installed(octaves)) {
        cases.push_back({job, fmt::format("{} {}", fast_noise_name, noise->path()), squared(side),
                         [out, noise](std::int64_t round) {
                             noise->fill(static_cast<float>(round % 64 * out->width()), 0, out->view());
                         }});
    }
    // libnoise evaluates one point at a time at a constant cost, so a tile's worth stands for any window.
    cases.push_back({job, std::string(libnoise_name), squared(tile_side), [out](std::int64_t round) {
                         noise::module::Perlin perlin;
                         perlin.SetOctaveCount(octaves);
                         const double west = static_cast<double>(round % 64);
                         for (int z = 0; z < tile_side; ++z) {
                             for (int x = 0; x < tile_side; ++x) {
                                 (*out)(x, z) =
                                     static_cast<float>(perlin.GetValue(west + x / 4096.0, 0, z / 4096.0));
                             }
                         }
                     }});
}

TerrainCase tile_case(const std::string& job, const std::string& name, const Terrain& terrain) {
    return {
        job, name, squared(tile_side), [terrain](std::int64_t round) {
            benchmark::DoNotOptimize(terrain.tile({terrain.level_for(spacing), round % 4096, round / 4096}));
        }};
}

TerrainCase window_case(const std::string& job, const std::string& name, const Terrain& terrain,
                        const Buffer& out) {
    return {job, name, squared(out->width()), [terrain, out](std::int64_t round) {
                terrain.heights(window_for(round, out->width()), out->view(), one_thread());
            }};
}

/// A whole window from a new world, so that nothing is served from a cache.
TerrainCase eroded_case(double metres, int threads, const Buffer& out) {
    const glm::dvec2 origin =
        Terrain({}).choose_window({.samples = {{window_side}}, .spacing = metres}).origin;
    return {"window", fmt::format("eroded, {} m, {} thread{}", metres, threads, threads > 1 ? "s" : ""),
            squared(window_side), [=, context = Context{make_executor(threads)}](std::int64_t) {
                Terrain({}).heights({origin, metres, window_side, window_side}, out->view(), context);
            }};
}

/// Neighbouring tiles one after another, as in a flight.
TerrainCase eroded_tile_case() {
    return {"tile", "eroded, in a row", squared(tile_side), [terrain = Terrain({})](std::int64_t) {
                static std::int64_t next = 0;
                benchmark::DoNotOptimize(terrain.tile({terrain.level_for(spacing), next++, 0}));
            }};
}

std::filesystem::path scratch_file(const std::string& extension) {
    return std::filesystem::temp_directory_path() /
           path_from_utf8(fmt::format("tafoni-bench-{}{}", getpid(), extension));
}

/// The baseline for writing: the operating system's own cost for a file of as many floats.
TerrainCase raw_file_case(int side) {
    return {"write .tif", fmt::format("zeros {0}x{0}", side), squared(side), [side](std::int64_t) {
                const std::vector<char> rows(sizeof(float) * side * 64);
                std::ofstream file(scratch_file(".bin"), std::ios::binary);
                for (int row = 0; row < side; row += 64) file.write(rows.data(), std::ssize(rows));
                file.close();
                std::ignore = platform::sync_to_disk(scratch_file(".bin"));
                std::filesystem::remove(scratch_file(".bin"));
            }};
}

TerrainCase file_case(const std::string& extension, int side) {
    const std::filesystem::path path = scratch_file(extension);
    return {"write " + extension, fmt::format("fractal {0}x{0}", side), squared(side),
            [=](std::int64_t round) {
                write_numbers(path, height_raster(uncached(TerrainMethod::fractal), window_for(round, side)),
                              one_thread());
                std::filesystem::remove(path);
            }};
}

}  // namespace

std::vector<TerrainCase> terrain_cases() {
    const Terrain fractal = uncached(TerrainMethod::fractal);
    const Terrain classic = uncached(TerrainMethod::classic);
    std::vector<TerrainCase> cases = {tile_case("tile", "fractal", fractal),
                                      tile_case("tile", "classic", classic)};
    cases.push_back(eroded_tile_case());
    add_baselines(cases, "tile", std::make_shared<Grid<float>>(tile_side, tile_side, 0.0F));

    const Buffer window = std::make_shared<Grid<float>>(window_side, window_side, 0.0F);
    cases.push_back(window_case("window", "fractal", fractal, window));
    cases.push_back(window_case("window", "classic", classic, window));
    for (const double metres : {1.0, 32.0, 512.0}) cases.push_back(eroded_case(metres, 1, window));
    cases.push_back(eroded_case(32, 2, window));
    add_baselines(cases, "window", window);

    cases.push_back(
        {"point", "fractal", 1, [fractal](std::int64_t round) {
             benchmark::DoNotOptimize(fractal.sample({static_cast<double>(round) * 977.3, 0, 0.4}, 1));
         }});
    cases.push_back(
        {"point", "eroded, the first", 1, [](std::int64_t round) {
             benchmark::DoNotOptimize(Terrain({}).sample({static_cast<double>(round) * 977.3, 0, 0.4}, 1));
         }});
    for (const char* extension : {".tif", ".r16"}) {
        for (const int side : {4097, 16385}) cases.push_back(file_case(extension, side));
    }
    for (const int side : {4097, 16385}) cases.push_back(raw_file_case(side));
    return cases;
}

}  // namespace tafoni::bench
