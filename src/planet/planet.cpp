// The construction of a `Planet`, and its queries at points.
#include <tafoni/planet/planet.h>

#include "core/fail.h"
#include "core/vector_math.h"
#include "planet/directions.h"
#include "planet/planet_land.h"
#include "planet/samples.h"
#include "platform/float_mode.h"
#include "terrain/elevation_checks.h"

namespace tafoni {
namespace {

/// On an eroded planet, finished height tiles get 1 / `cache_parts` of the cache budget, and erosion's
/// intermediate results get the rest.
constexpr std::size_t cache_parts = 8;

/// Peak bytes for each vertex of the base level (the finest subdivision held for the whole sphere), with and
/// without erosion.
constexpr double eroded_bytes_per_vertex = 120;
constexpr double displaced_bytes_per_vertex = 60;

/// The normal in the planet's frame. `slope` is the rise over run towards the east and the north.
glm::vec3 normal_from_slope(const glm::dvec3& direction, const glm::vec2& slope) {
    return math::normalize(planet::east_north_up(direction) * glm::dvec3(-slope, 1));
}

std::shared_ptr<const Planet::World> new_planet_world(std::shared_ptr<const planet::PlanetBase> base,
                                                      const PlanetParams& params, std::size_t cache_bytes) {
    const std::size_t tile_bytes = base->erosion ? cache_bytes / cache_parts : cache_bytes;
    const auto natural = std::make_shared<const planet::NaturalPlanet>(
        std::move(base), cache_bytes - cache_bytes / cache_parts);
    const auto landmarks =
        std::make_shared<const terrain::Landmarks>(params.landmarks, planet::land_of(natural));
    return std::make_shared<const Planet::World>(params, natural, landmarks, tile_bytes);
}

}  // namespace

double Planet::bytes_for(const PlanetParams& params) {
    const std::size_t map_bytes =
        params.elevation.value ? sizeof(float) * params.elevation.value->heights.size() : 0;
    return static_cast<double>(map_bytes) +
           planet::VertexNumbering(planet::base_level).size() *
               (params.method == PlanetMethod::eroded ? eroded_bytes_per_vertex : displaced_bytes_per_vertex);
}

Planet::Planet(const PlanetParams& params, std::size_t cache_bytes, const Context& context) {
    const StandardFloatMode mode;
    planet::check_landmark_places(params.landmarks);
    terrain::check_patches(params.landmarks, context);
    world_ = new_planet_world(std::make_shared<planet::PlanetBase>(params, context), params, cache_bytes);
}

Planet Planet::with_cache(std::size_t cache_bytes) const {
    const StandardFloatMode mode;
    return {std::in_place, new_planet_world(world_->natural->base, params(), cache_bytes)};
}

Edited<Planet> Planet::with_landmarks(const std::vector<Landmark>& landmarks) const {
    const StandardFloatMode mode;
    PlanetParams edited = params();
    edited.landmarks = landmarks;
    validate(edited);
    planet::check_landmark_places(landmarks);
    terrain::check_patches(landmarks, {});
    const auto laid = std::make_shared<const terrain::Landmarks>(landmarks, *world_->landmarks);
    return {
        {std::in_place, std::make_shared<const World>(edited, world_->natural, laid, world_->tiles.budget())},
        laid->changed(),
        laid->warnings()};
}

bool Planet::is_reserved(const glm::dvec3& position, double radius) const {
    const StandardFloatMode mode;
    return !params().landmarks.empty() &&
           world_->landmarks->is_reserved(math::normalize(position) * params().radius, radius);
}

const PlanetParams& Planet::params() const {
    return world_->params;
}

// Public levels count from the base level, whereas internal ones count subdivisions of the icosahedron.
int Planet::finest_level() const {
    return world_->base->scale.finest_level() - planet::base_level;
}

double Planet::spacing(int level) const {
    const StandardFloatMode mode;
    return world_->base->scale.spacing(patch_key({level, 0, 0}).subdivisions);
}

SurfacePoint Planet::sample(const glm::dvec3& position, double spacing) const {
    const StandardFloatMode mode;
    planet::check_spacing(spacing);
    if (const double length = math::length(position); !(length > 1e-100 && length < 1e100)) {
        fail(ErrorKind::bad_value,
             "{}, {}, {} lies in no direction. Give a position away from the planet's centre.", position.x,
             position.y, position.z);
    }
    const planet::SurfaceSamples samples(*world_, {position}, spacing);
    return {samples.heights()[0], normal_from_slope(position, samples.slopes()[0])};
}

Grid<Habitat> Planet::survey(const SurveyGrid& grid) const {
    const StandardFloatMode mode;
    planet::check_spacing(grid.spacing);
    Grid<Habitat> habitats(grid.side, grid.side);
    std::vector<glm::dvec3> directions;
    directions.reserve(habitats.size());
    for (int row = 0; row < grid.side; ++row) {
        for (int column = 0; column < grid.side; ++column)
            directions.push_back(math::normalize(grid.place(column, row)));
    }
    const planet::SurfaceSamples samples(*world_, std::move(directions), grid.spacing);
    const std::vector<relief::BiomeSample>& biome_inputs = samples.biome_inputs();
    const std::vector<glm::vec2>& slopes = samples.slopes();
    for (std::size_t i = 0; i < habitats.size(); ++i) {
        habitats.data()[i] = relief::habitat_of(biome_inputs[i]);
        habitats.data()[i].ground = {samples.heights()[i],
                                     normal_from_slope(samples.directions()[i], slopes[i])};
    }
    return habitats;
}

std::vector<std::string> Planet::biomes() const {
    return relief::biome_names();
}

PlanetPoint Planet::at(const LatLon& place, double spacing) const {
    const StandardFloatMode mode;
    planet::check_spacing(spacing);
    const glm::dvec3 direction = direction_of(place);
    const planet::SurfaceSamples samples(*world_, {direction}, spacing);
    const planet::Weather weather = samples.weather()[0];
    return {
        .height = samples.heights()[0],
        .normal = normal_from_slope(direction, samples.slopes()[0]),
        .water = samples.water()[0].surface,
        .temperature = mean_temperature(weather),
        .rainfall = yearly_rainfall(weather),
        .biome = relief::biome_legend()[static_cast<std::size_t>(biome_of(samples.biome_inputs()[0]))].name,
        .koppen = planet::koppen_legend()[static_cast<std::size_t>(samples.koppen()[0])].name};
}

}  // namespace tafoni
