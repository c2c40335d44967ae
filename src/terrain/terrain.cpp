// `Terrain`: validates its parameters, picks the method's height source, and serves tiles, points and windows
// (regular grids of samples).
//
// Heights are generated on a *lattice*: a square grid of nodes for each level of detail, with level 0 the
// coarsest. The DEM is the user's optional elevation grid. `World` is the state that copies of a `Terrain`
// share.
#include <tafoni/terrain/terrain.h>

#include "core/fail.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"
#include "geometry/outlines.h"
#include "platform/float_mode.h"
#include "terrain/elevation_checks.h"
#include "terrain/eroded/dem_patches.h"
#include "terrain/guide.h"
#include "terrain/landmarks/natural_land.h"
#include "terrain/world.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni {
namespace {

/// With the `eroded` method, finished height tiles get 1 / `tile_cache_parts` of the cache budget, and
/// erosion's intermediate results get the rest.
constexpr std::size_t tile_cache_parts = 8;

/// The most nodes in a DEM that `eroded` accepts.
constexpr std::size_t max_drained_nodes = 400'000'000;

/// The nodes of the grid that the method refines: the input, or what is carved from it.
std::size_t refined_nodes(const TerrainParams& params) {
    if (terrain::is_guided(params)) return terrain::carved_guide_nodes(params);
    return params.elevation.value ? params.elevation.value->heights.size() : 0;
}

void check_terrain_params(const TerrainParams& params, const Context& context) {
    validate(params);
    terrain::check_elevation(params.elevation, context);
    if (refined_nodes(params) > max_drained_nodes && params.method == TerrainMethod::eroded) {
        fail(ErrorKind::bad_input,
             "The elevation grid has more than {} nodes, too many to drain. Crop it, or give --method "
             "fractal.",
             max_drained_nodes);
    }
    terrain::check_patches(params.landmarks, context);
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

/// Endless terrain, whose places are its own X and Z.
class PlaneLand final : public terrain::NaturalLand {
public:
    PlaneLand(const TerrainParams& params, std::shared_ptr<const terrain::HeightSource> source)
        : NaturalLand(params), source_(std::move(source)) {}

    [[nodiscard]] terrain::Chart chart_around(const glm::dvec2& /*place*/) const override { return {}; }
    [[nodiscard]] glm::dvec3 point_at(const glm::dvec2& place) const override { return on_ground(place); }
    [[nodiscard]] std::string place_text(const glm::dvec3& point) const override {
        return fmt::format("{:.0f},{:.0f}", point.x, point.z);
    }
    [[nodiscard]] std::shared_ptr<const terrain::HeightSource> source_on(
        const terrain::Chart& /*chart*/) const override {
        return source_;
    }

private:
    std::shared_ptr<const terrain::HeightSource> source_;
};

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
    world.landmarks.shape(
        heights.view(), {},
        [&](int column, int row) { return glm::dvec2(region.x + column, region.z + row) * spacing; },
        spacing);
    return heights;
}

}  // namespace

Rectangle bounds_of(const Window& window) {
    return {window.origin, window.origin + glm::dvec2(window.width - 1, window.height - 1) * window.spacing};
}

Terrain::World::World(const TerrainParams& world_params,
                      std::shared_ptr<const terrain::HeightSource> height_source,
                      std::shared_ptr<const terrain::ClimateSource> climate_source,
                      terrain::LandmarkMap landmark_map, std::size_t tile_bytes)
    : params(world_params),
      lattice(params),
      source(std::move(height_source)),
      landmarks(std::move(landmark_map)),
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
    TerrainParams refined = params;
    if (terrain::is_guided(params))
        refined.elevation.value = std::make_shared<const Heightfield>(terrain::carved_guide(params, context));
    const std::shared_ptr source =
        terrain::make_height_source(refined, lattice, cache_bytes - tile_bytes, context);
    const auto landmarks = std::make_shared<const terrain::Landmarks>(
        params.landmarks, std::make_shared<const PlaneLand>(params, source));
    world_ = std::make_shared<World>(params, source, std::make_shared<terrain::NoiseClimate>(params, lattice),
                                     terrain::LandmarkMap(landmarks, {}), tile_bytes);
}

Edited<Terrain> Terrain::with_landmarks(const std::vector<Landmark>& landmarks) const {
    const StandardFloatMode mode;
    if (world_->landmarks.chart().is_of_sphere())
        fail(ErrorKind::bad_value, "A landing site has its planet's landmarks. Edit those, and land again.");
    TerrainParams edited = world_->params;
    edited.landmarks = landmarks;
    validate(edited);
    terrain::check_patches(landmarks, {});
    const auto laid = std::make_shared<const terrain::Landmarks>(landmarks, world_->landmarks.all());
    return {{std::in_place, std::make_shared<World>(edited, world_->source, world_->climate,
                                                    terrain::LandmarkMap(laid, {}), world_->tiles.budget())},
            laid->changed(),
            laid->warnings()};
}

std::vector<LandmarkReport> Terrain::landmark_reports(const Window& window, const Context& context) const {
    const StandardFloatMode mode;
    terrain::check_window(window);
    world_->landmarks.prepare(bounds_of(window), window.spacing, context);
    return world_->landmarks.reports(bounds_of(window), window.spacing);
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
