// `Terrain`: validates its parameters, picks the method's height source, and serves tiles, points and windows
// (regular grids of samples).
//
// Heights are generated on a *lattice*: a square grid of nodes for each level of detail, with level 0 the
// coarsest. The DEM is the user's optional elevation grid. *Landmarks* are the user's flat *pads* and
// heightmap *patches*. `World` is the state that copies of a `Terrain` share.
#include <tafoni/terrain/terrain.h>

#include "asset/bands.h"
#include "core/fail.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"
#include "platform/float_mode.h"
#include "terrain/displaced_source.h"
#include "terrain/eroded/eroded_source.h"
#include "terrain/guide.h"
#include "terrain/water_sampling.h"
#include "terrain/world.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni {
namespace {

/// With the `eroded` method, finished height tiles get 1 / `tile_cache_parts` of the cache budget, and
/// erosion's intermediate results get the rest.
constexpr std::size_t tile_cache_parts = 8;

/// A pad with no height of its own takes the ground's height, sampled at this spacing in metres.
constexpr double pad_spacing = 4;
/// Over water, such a pad stands this many metres above the surface.
constexpr float pad_freeboard = 2;

/// The most nodes in a DEM that `eroded` accepts, and the cell sizes in metres that any input may have.
constexpr std::size_t max_drained_nodes = 400'000'000;
constexpr Range input_cell_sizes = {0.01, 100000};
/// A height beyond this is a no-data marker that was not declared.
constexpr float max_input_height = 1e6;

void check_elevation(const ElevationInput& input, const Context& context) {
    if (!input.value) {
        if (input.file.path.empty()) return;
        fail(ErrorKind::bad_value,
             "The elevation file '{}' has not been read. Call read_inputs, or put its heights in "
             "elevation.value.",
             input.file.path);
    }
    const auto& [heights, place] = *input.value;
    if (heights.width() < 2 || heights.height() < 2) {
        fail(ErrorKind::bad_input, "The elevation grid is {} x {}. It needs at least 2 x 2 nodes.",
             heights.width(), heights.height());
    }
    if (!(place.spacing >= input_cell_sizes.low && place.spacing <= input_cell_sizes.high)) {
        fail(ErrorKind::bad_input, "The elevation grid's cells are {} m. Give a --cell from {} to {} m.",
             place.spacing, input_cell_sizes.low, input_cell_sizes.high);
    }
    const float* bad_height =
        find_sample(context, heights, [](float height) { return !(std::abs(height) <= max_input_height); });
    if (bad_height) {
        const auto index = bad_height - heights.begin();
        fail(ErrorKind::bad_input,
             "The elevation grid holds {} at column {}, row {}. Fill that node, or declare the value as "
             "no-data.",
             *bad_height, index % heights.width(), index / heights.width());
    }
}

/// The nodes of the grid that the method refines: the input, or what is carved from it.
std::size_t refined_nodes(const TerrainParams& params) {
    if (terrain::is_guided(params)) return terrain::carved_guide_nodes(params);
    return params.elevation.value ? params.elevation.value->heights.size() : 0;
}

void check_terrain_params(const TerrainParams& params, const Context& context) {
    validate(params);
    check_elevation(params.elevation, context);
    if (refined_nodes(params) > max_drained_nodes && params.method == TerrainMethod::eroded) {
        fail(ErrorKind::bad_input,
             "The elevation grid has more than {} nodes, too many to drain. Crop it, or give --method "
             "fractal.",
             max_drained_nodes);
    }
    for (const Landmark& landmark : params.landmarks) check_elevation(landmark.patch, context);
}

std::unique_ptr<const terrain::HeightSource> make_height_source(TerrainParams params,
                                                                const terrain::LatticeLevels& lattice,
                                                                std::size_t cache_bytes,
                                                                const Context& context) {
    if (terrain::is_guided(params))
        params.elevation.value = std::make_shared<const Heightfield>(terrain::carved_guide(params, context));
    if (params.method == TerrainMethod::eroded)
        return std::make_unique<terrain::ErodedHeightSource>(params, lattice, cache_bytes, context);
    return std::make_unique<terrain::DisplacedHeightSource>(params, lattice);
}

/// The memory of the DEM and the landmarks' patches.
double input_bytes(const TerrainParams& params) {
    const auto bytes_of = [](const ElevationInput& input) {
        return input.value ? sizeof(float) * input.value->heights.size() : 0;
    };
    std::size_t bytes = bytes_of(params.elevation);
    for (const Landmark& landmark : params.landmarks) bytes += bytes_of(landmark.patch);
    return static_cast<double>(bytes);
}

/// The height of a pad at `position` that has none of its own.
float natural_pad_height(const terrain::HeightSource& source, const terrain::LatticeLevels& lattice,
                         const glm::dvec2& position) {
    const terrain::Landmarks no_landmarks;
    const terrain::GroundAndWater sampled = terrain::read_ground_and_water(
        {source, lattice, no_landmarks, {position, pad_spacing, 1, 1}}, {0, 0, 1, 1});
    return sampled.water(0, 0).kind == relief::dry ? sampled.heights(0, 0)
                                                   : sampled.water(0, 0).surface + pad_freeboard;
}

void check_level(const terrain::LatticeLevels& lattice, int level) {
    if (level >= 0 && level <= lattice.finest_level()) return;
    fail(ErrorKind::bad_value, "There is no level {}. Levels run from 0 to {}.", level,
         lattice.finest_level());
}

/// The nodes of a tile. Throws if the key is out of range.
Region tile_region(const terrain::LatticeLevels& lattice, const TileKey& key) {
    check_level(lattice, key.level);
    const double spacing = lattice.spacing(key.level);
    terrain::check_position(glm::dvec2(key.x, key.z) * (tile_cells * spacing), spacing);
    return {key.x * tile_cells, key.z * tile_cells, tile_cells + 1, tile_cells + 1};
}

/// The heights of a region's nodes, with the landmarks applied.
Grid<float> node_heights(const Terrain::World& world, int level, const Region& region) {
    const double spacing = world.lattice.spacing(level);
    Grid<float> heights = world.source->heights(level, region);
    world.landmarks.stamp(heights.view(), [&](int column, int row) {
        return glm::dvec2(region.x + column, region.z + row) * spacing;
    });
    return heights;
}

}  // namespace

Terrain::World::World(const TerrainParams& world_params,
                      std::unique_ptr<const terrain::HeightSource> height_source,
                      std::unique_ptr<const terrain::ClimateSource> climate_source, std::size_t tile_bytes)
    : params(world_params),
      lattice(params),
      source(std::move(height_source)),
      landmarks(
          params.landmarks,
          [this](const glm::dvec2& position) { return natural_pad_height(*source, lattice, position); }),
      climate(std::move(climate_source)),
      bedrock(params.seed, params.strata),
      tiles(tile_bytes) {
    assert(source && climate);
}

double Terrain::World::bytes() const {
    return input_bytes(params) + static_cast<double>(source->bytes() + tiles.bytes());
}

double Terrain::bytes_for(const TerrainParams& params) {
    const bool drains_dem = params.method == TerrainMethod::eroded && params.elevation.value;
    return input_bytes(params) + (drains_dem ? terrain::DemPatches::bytes_for(refined_nodes(params)) : 0);
}

Terrain::Terrain(const TerrainParams& params, std::size_t cache_bytes, const Context& context) {
    const StandardFloatMode mode;
    check_terrain_params(params, context);
    const terrain::LatticeLevels lattice(params);
    const std::size_t tile_bytes =
        params.method == TerrainMethod::eroded ? cache_bytes / tile_cache_parts : cache_bytes;
    world_ = std::make_shared<World>(params,
                                     make_height_source(params, lattice, cache_bytes - tile_bytes, context),
                                     std::make_unique<terrain::NoiseClimate>(params, lattice), tile_bytes);
}

const TerrainParams& Terrain::params() const {
    return world_->params;
}

int Terrain::finest_level() const {
    return world_->lattice.finest_level();
}

double Terrain::spacing(int level) const {
    check_level(world_->lattice, level);
    return world_->lattice.spacing(level);
}

int Terrain::level_for(double spacing) const {
    return world_->lattice.level_for(spacing);
}

std::shared_ptr<const Tile> Terrain::tile(const TileKey& key) const {
    const StandardFloatMode mode;
    const Region region = tile_region(world_->lattice, key);
    return world_->tiles.get(key, [&] { return Tile{key, node_heights(*world_, key.level, region)}; });
}

float Terrain::error_bound(const TileKey& key) const {
    const StandardFloatMode mode;
    const Region region = tile_region(world_->lattice, key);
    if (key.level == finest_level()) return 0;
    const Region children = {2 * region.x, 2 * region.z, 2 * tile_cells + 1, 2 * tile_cells + 1};
    return refinement_error(tile(key)->heights, node_heights(*world_, key.level + 1, children));
}

SurfacePoint Terrain::sample(const glm::dvec3& position, double spacing) const {
    const StandardFloatMode mode;
    return terrain::sample_point(*world_->source, world_->lattice, world_->landmarks,
                                 {position.x, position.z}, spacing);
}

Heightfield Terrain::heights(const Window& window, const Context& context) const {
    terrain::check_window(window);
    require_memory(context, static_cast<double>(window.width) * window.height * sizeof(float),
                   fmt::format("A window of {} x {} samples", window.width, window.height));
    Heightfield field = {Grid<float>(window.width, window.height),
                         {.origin = window.origin, .spacing = window.spacing, .map = world_->map()}};
    heights(window, field.heights.view(), context);
    return field;
}

void Terrain::heights(const Window& window, GridView<float> out, const Context& context) const {
    const StandardFloatMode mode;
    const terrain::WindowSampler sampler = world_->sampler(window);
    if (out.width != window.width || out.height != window.height) {
        fail(ErrorKind::bad_value,
             "The window has {} x {} samples, and the memory for it {} x {}. Make them agree.", window.width,
             window.height, out.width, out.height);
    }
    sampler.read(0, 0, out, context);
}

}  // namespace tafoni
